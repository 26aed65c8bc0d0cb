ALTER TABLE `hourly_totals` ADD `unsent_peak` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `alerts` ADD `deleted_port` text;--> statement-breakpoint
CREATE INDEX `files_delivered_late` ON `files` (`delivered_at`) WHERE delivered_at > created_at + 3600000;--> statement-breakpoint
UPDATE `ports` SET `search_text` = `search_text` || char(10) || lower(
  coalesce(json_extract(`shown`, '$.settings.sendPath'), '') || char(10) ||
  coalesce(json_extract(`shown`, '$.settings.receivePath'), '')
);
