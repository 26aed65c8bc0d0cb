ALTER TABLE "ports" ADD COLUMN "partner" text COLLATE "C" DEFAULT '' NOT NULL;--> statement-breakpoint
ALTER TABLE "ports" ADD COLUMN "partner_key" text COLLATE "C" DEFAULT '' NOT NULL;--> statement-breakpoint
ALTER TABLE "ports" ADD COLUMN "priority" text COLLATE "C" DEFAULT 'normal' NOT NULL;--> statement-breakpoint
CREATE INDEX "ports_by_partner" ON "ports" USING btree ("partner_key","seq","partner");--> statement-breakpoint
CREATE INDEX "ports_by_priority" ON "ports" USING btree ("priority","seq");--> statement-breakpoint
UPDATE "ports" SET "options" = '{"partner":"","priority":"normal","deadlines":[],' || substr("options", 2);
