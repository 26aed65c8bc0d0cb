CREATE TABLE `keys` (
	`seq` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`id` text NOT NULL,
	`name` text NOT NULL,
	`kind` text NOT NULL,
	`fingerprint` text NOT NULL,
	`subject` text NOT NULL,
	`algorithm` text NOT NULL,
	`can_encrypt` integer NOT NULL,
	`can_sign` integer NOT NULL,
	`expires_at` integer,
	`public_key` text NOT NULL,
	`sealed_private` text,
	`created_at` integer NOT NULL,
	`warned_days` integer
);
--> statement-breakpoint
CREATE UNIQUE INDEX `keys_id_unique` ON `keys` (`id`);--> statement-breakpoint
CREATE TABLE `key_uses` (
	`port_id` text NOT NULL,
	`path` text NOT NULL,
	`key_id` text NOT NULL,
	PRIMARY KEY(`port_id`, `path`, `key_id`)
);
--> statement-breakpoint
CREATE INDEX `key_uses_by_key` ON `key_uses` (`key_id`);--> statement-breakpoint
CREATE TABLE `server_certificates` (
	`port_id` text NOT NULL,
	`host` text NOT NULL,
	`fingerprint` text NOT NULL,
	`expires_at` integer NOT NULL,
	`is_current` integer NOT NULL,
	`warned_days` integer,
	PRIMARY KEY(`port_id`, `host`, `fingerprint`)
);
--> statement-breakpoint
CREATE TABLE `step_outputs` (
	`file_seq` integer PRIMARY KEY NOT NULL,
	`recipe` text NOT NULL,
	`payload_seq` integer NOT NULL,
	`name` text NOT NULL,
	`size` integer NOT NULL,
	`sha256` text NOT NULL,
	`notes` text NOT NULL
);
