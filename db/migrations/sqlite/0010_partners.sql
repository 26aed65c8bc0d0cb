ALTER TABLE `ports` ADD `partner` text DEFAULT '' NOT NULL;--> statement-breakpoint
ALTER TABLE `ports` ADD `partner_key` text DEFAULT '' NOT NULL;--> statement-breakpoint
ALTER TABLE `ports` ADD `priority` text DEFAULT 'normal' NOT NULL;--> statement-breakpoint
CREATE INDEX `ports_by_partner` ON `ports` (`partner_key`,`seq`,`partner`);--> statement-breakpoint
CREATE INDEX `ports_by_priority` ON `ports` (`priority`,`seq`);--> statement-breakpoint
UPDATE "ports" SET "options" = '{"partner":"","priority":"normal","deadlines":[],' || substr("options", 2);
