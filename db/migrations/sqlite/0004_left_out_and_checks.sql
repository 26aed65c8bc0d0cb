ALTER TABLE `port_states` ADD `left_out` text;--> statement-breakpoint
ALTER TABLE `port_states` ADD `mounts` text;--> statement-breakpoint
ALTER TABLE `files` ADD `unchecked` text;