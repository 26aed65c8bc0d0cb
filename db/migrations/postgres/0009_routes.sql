CREATE TABLE "destinations" (
	"port_id" text COLLATE "C" NOT NULL,
	"destination_id" text COLLATE "C" NOT NULL,
	CONSTRAINT "destinations_port_id_destination_id_pk" PRIMARY KEY("port_id","destination_id")
);
--> statement-breakpoint
CREATE TABLE "queue_rules" (
	"port_id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"is_strict" boolean DEFAULT false NOT NULL,
	"content_days" bigint,
	"last_number" bigint DEFAULT 0 NOT NULL
);
--> statement-breakpoint
ALTER TABLE "files" ADD COLUMN "folder" text COLLATE "C";--> statement-breakpoint
ALTER TABLE "files" ADD COLUMN "original_name" text COLLATE "C";--> statement-breakpoint
ALTER TABLE "files" ADD COLUMN "is_unrouted" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "files" ADD COLUMN "is_set_aside" boolean DEFAULT false NOT NULL;--> statement-breakpoint
CREATE INDEX "destinations_by_destination" ON "destinations" USING btree ("destination_id","port_id");--> statement-breakpoint
CREATE INDEX "files_unrouted" ON "files" USING btree ("port_id","seq") WHERE is_unrouted;--> statement-breakpoint
INSERT INTO "destinations" SELECT "id", "forward_to" FROM "ports" WHERE "forward_to" IS NOT NULL;--> statement-breakpoint
-- Inside a JSON string the quotes would be escaped, so this matches only the key.
UPDATE "ports" SET "options" = replace("options", '"automation":{', '"automation":{"routes":[],"nameTemplate":null,"timeZone":"UTC","order":"any","contentDays":null,');
