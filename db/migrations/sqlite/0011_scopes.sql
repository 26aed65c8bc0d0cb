CREATE TABLE `port_hours` (
	`seq` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`port_id` text NOT NULL,
	`hour` integer NOT NULL,
	`sent` integer NOT NULL,
	`failed` integer NOT NULL,
	`fetched` integer NOT NULL,
	`unsent` integer NOT NULL,
	`unsent_peak` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `port_hours_by_port` ON `port_hours` (`port_id`,`hour`);--> statement-breakpoint
ALTER TABLE `users` ADD `scope` text;--> statement-breakpoint
ALTER TABLE `users` ADD `sso_identity` text;--> statement-breakpoint
CREATE UNIQUE INDEX `users_ssoIdentity_unique` ON `users` (`sso_identity`);--> statement-breakpoint
ALTER TABLE `tokens` ADD `scope` text;--> statement-breakpoint
ALTER TABLE `keys` ADD `added_by` text;