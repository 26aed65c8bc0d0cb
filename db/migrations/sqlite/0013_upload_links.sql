CREATE TABLE `upload_links` (
	`seq` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`id` text NOT NULL,
	`port_id` text NOT NULL,
	`secret_hash` text NOT NULL,
	`name` text NOT NULL,
	`created_at` integer NOT NULL,
	`created_by` text NOT NULL,
	`expires_at` integer NOT NULL,
	`last_used_at` integer,
	`files_received` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `upload_links_id_unique` ON `upload_links` (`id`);--> statement-breakpoint
CREATE UNIQUE INDEX `upload_links_secretHash_unique` ON `upload_links` (`secret_hash`);--> statement-breakpoint
CREATE INDEX `upload_links_by_port` ON `upload_links` (`port_id`,`seq`);