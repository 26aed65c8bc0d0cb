ALTER TABLE "files" ADD COLUMN "refusals" bigint DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "files" ADD COLUMN "largest_sent_since" bigint DEFAULT -1 NOT NULL;--> statement-breakpoint
ALTER TABLE "files" ADD COLUMN "blocked_since" bigint;--> statement-breakpoint
CREATE INDEX "files_in_error_by_name" ON "files" USING btree ("port_id","name","seq") WHERE status = 'error';--> statement-breakpoint
CREATE INDEX "files_failed" ON "files" USING btree ("port_id","largest_sent_since") WHERE status = 'unsent' and failed_tries > 0;--> statement-breakpoint
CREATE INDEX "files_blocked" ON "files" USING btree ("blocked_since") WHERE status = 'unsent' and blocked_since > 0;