DROP INDEX `standings_by_cause`;--> statement-breakpoint
CREATE INDEX `standings_by_cause` ON `standings` (`in_backoff`,`host`,`cause_code`,`port_seq`,`instance`,`port_id`);--> statement-breakpoint
CREATE INDEX `ports_for_search` ON `ports` (`seq`,`search_text`,`id`);