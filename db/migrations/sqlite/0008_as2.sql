CREATE TABLE `as2_messages` (
	`seq` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`key` text NOT NULL,
	`port_id` text NOT NULL,
	`file_seq` integer NOT NULL,
	`direction` text NOT NULL,
	`message_id` text NOT NULL,
	`mics` text NOT NULL,
	`layers` text NOT NULL,
	`created_at` integer NOT NULL,
	`dispatch` text,
	`sends` integer NOT NULL,
	`mdn_due_at` integer,
	`mdn_at` integer,
	`mdn` text,
	`mdn_headers` text,
	`mdn_body` blob,
	`certificate` text,
	`post_url` text,
	`post_at` integer,
	`post_tries` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `as2_messages_key_unique` ON `as2_messages` (`key`);--> statement-breakpoint
CREATE INDEX `as2_messages_by_file` ON `as2_messages` (`file_seq`,`seq`);--> statement-breakpoint
CREATE INDEX `as2_messages_to_post` ON `as2_messages` (`post_at`) WHERE post_at is not null;--> statement-breakpoint
CREATE TABLE `as2_requests` (
	`seq` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`instance` text NOT NULL,
	`address` text NOT NULL,
	`headers` text NOT NULL,
	`size` integer NOT NULL,
	`payload_seq` integer NOT NULL
);
--> statement-breakpoint
ALTER TABLE `ports` ADD `as2_names` text;--> statement-breakpoint
CREATE INDEX `ports_by_as2_names` ON `ports` (`as2_names`) WHERE as2_names is not null;