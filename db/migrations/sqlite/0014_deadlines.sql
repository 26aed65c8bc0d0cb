CREATE TABLE `deadline_results` (
	`seq` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`port_id` text NOT NULL,
	`port_seq` integer NOT NULL,
	`name` text NOT NULL,
	`direction` text NOT NULL,
	`mask` text NOT NULL,
	`at_least` integer NOT NULL,
	`opens_at` integer NOT NULL,
	`warn_at` integer NOT NULL,
	`due_at` integer NOT NULL,
	`closes_at` integer NOT NULL,
	`state` text NOT NULL,
	`risk` text,
	`is_warned` integer NOT NULL,
	`files` integer NOT NULL,
	`last_file_at` integer,
	`counted_through` integer NOT NULL,
	`check_at` integer
);
--> statement-breakpoint
CREATE INDEX `deadline_results_by_port` ON `deadline_results` (`port_seq`,`due_at`,`seq`,`state`);--> statement-breakpoint
CREATE INDEX `deadline_results_by_time` ON `deadline_results` (`due_at`,`seq`);--> statement-breakpoint
CREATE INDEX `deadline_results_open` ON `deadline_results` (`port_id`) WHERE check_at is not null;--> statement-breakpoint
CREATE INDEX `deadline_results_to_check` ON `deadline_results` (`check_at`) WHERE check_at is not null;--> statement-breakpoint
CREATE INDEX `deadline_results_open_by_state` ON `deadline_results` (`state`,`due_at`,`port_id`) WHERE check_at is not null;--> statement-breakpoint
ALTER TABLE `port_states` ADD `unmet_deadlines` text;--> statement-breakpoint
CREATE INDEX `ports_incomplete` ON `ports` (`id`) WHERE missing_settings is not null;