CREATE TABLE `destinations` (
	`port_id` text NOT NULL,
	`destination_id` text NOT NULL,
	PRIMARY KEY(`port_id`, `destination_id`)
);
--> statement-breakpoint
CREATE INDEX `destinations_by_destination` ON `destinations` (`destination_id`,`port_id`);--> statement-breakpoint
CREATE TABLE `queue_rules` (
	`port_id` text PRIMARY KEY NOT NULL,
	`is_strict` integer DEFAULT false NOT NULL,
	`content_days` integer,
	`last_number` integer DEFAULT 0 NOT NULL
);
--> statement-breakpoint
ALTER TABLE `files` ADD `folder` text;--> statement-breakpoint
ALTER TABLE `files` ADD `original_name` text;--> statement-breakpoint
ALTER TABLE `files` ADD `is_unrouted` integer DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE `files` ADD `is_set_aside` integer DEFAULT false NOT NULL;--> statement-breakpoint
CREATE INDEX `files_unrouted` ON `files` (`port_id`,`seq`) WHERE is_unrouted;--> statement-breakpoint
INSERT INTO "destinations" SELECT "id", "forward_to" FROM "ports" WHERE "forward_to" IS NOT NULL;--> statement-breakpoint
-- Inside a JSON string the quotes would be escaped, so this matches only the key.
UPDATE "ports" SET "options" = replace("options", '"automation":{', '"automation":{"routes":[],"nameTemplate":null,"timeZone":"UTC","order":"any","contentDays":null,');
