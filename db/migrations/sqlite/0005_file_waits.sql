ALTER TABLE `files` ADD `refusals` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `files` ADD `largest_sent_since` integer DEFAULT -1 NOT NULL;--> statement-breakpoint
ALTER TABLE `files` ADD `blocked_since` integer;--> statement-breakpoint
CREATE INDEX `files_in_error_by_name` ON `files` (`port_id`,`name`,`seq`) WHERE status = 'error';--> statement-breakpoint
CREATE INDEX `files_failed` ON `files` (`port_id`,`largest_sent_since`) WHERE status = 'unsent' and failed_tries > 0;--> statement-breakpoint
CREATE INDEX `files_blocked` ON `files` (`blocked_since`) WHERE status = 'unsent' and blocked_since > 0;