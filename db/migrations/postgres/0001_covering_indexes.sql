DROP INDEX "standings_by_cause";--> statement-breakpoint
CREATE INDEX "standings_by_cause" ON "standings" USING btree ("in_backoff","host","cause_code","port_seq","instance","port_id");