ALTER TABLE "hourly_totals" ADD COLUMN "unsent_peak" bigint DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "alerts" ADD COLUMN "deleted_port" text;--> statement-breakpoint
CREATE INDEX "files_delivered_late" ON "files" USING btree ("delivered_at") WHERE delivered_at > created_at + 3600000;--> statement-breakpoint
-- By pattern, because the JSON functions refuse some escapes that other settings may hold.
UPDATE "ports" SET "search_text" = "search_text" || chr(10) || lower(replace(
  coalesce(substring("shown" from '"sendPath":"((?:[^"\\]|\\.)*)"'), '') || chr(10) ||
  coalesce(substring("shown" from '"receivePath":"((?:[^"\\]|\\.)*)"'), ''),
  '\\', '\'
));
