CREATE TABLE `facts` (
	`key` text PRIMARY KEY NOT NULL,
	`value` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `instances` (
	`name` text PRIMARY KEY NOT NULL,
	`run_id` text,
	`beat` integer NOT NULL,
	`version` text NOT NULL,
	`started_at` integer NOT NULL,
	`last_contact_at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `ports` (
	`seq` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`id` text NOT NULL,
	`type` text NOT NULL,
	`search_text` text NOT NULL,
	`host` text NOT NULL,
	`can_send` integer NOT NULL,
	`can_receive` integer NOT NULL,
	`is_sample` integer NOT NULL,
	`revision` integer NOT NULL,
	`created_at` integer NOT NULL,
	`forward_to` text,
	`has_alert_limits` integer NOT NULL,
	`hold_until` integer,
	`hold` text,
	`options` text NOT NULL,
	`shown` text NOT NULL,
	`sealed_settings` text NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `ports_id_unique` ON `ports` (`id`);--> statement-breakpoint
CREATE INDEX `ports_by_type` ON `ports` (`type`,`seq`);--> statement-breakpoint
CREATE INDEX `ports_by_forward` ON `ports` (`forward_to`) WHERE forward_to is not null;--> statement-breakpoint
CREATE INDEX `ports_by_hold` ON `ports` (`hold_until`) WHERE hold_until is not null;--> statement-breakpoint
CREATE INDEX `ports_samples` ON `ports` (`seq`) WHERE is_sample;--> statement-breakpoint
CREATE INDEX `ports_with_alert_limits` ON `ports` (`seq`) WHERE has_alert_limits;--> statement-breakpoint
CREATE TABLE `port_states` (
	`port_id` text PRIMARY KEY NOT NULL,
	`epoch` integer NOT NULL,
	`owner_run_id` text,
	`running` text,
	`in_flight` text NOT NULL,
	`send_due_at` integer,
	`progress` text NOT NULL,
	`last_received_at` integer,
	`unsent` integer DEFAULT 0 NOT NULL,
	`success` integer DEFAULT 0 NOT NULL,
	`error` integer DEFAULT 0 NOT NULL,
	`received` integer DEFAULT 0 NOT NULL
);
--> statement-breakpoint
CREATE INDEX `port_states_by_owner` ON `port_states` (`owner_run_id`) WHERE owner_run_id is not null;--> statement-breakpoint
CREATE TABLE `standings` (
	`port_id` text NOT NULL,
	`instance` text NOT NULL,
	`port_seq` integer NOT NULL,
	`host` text NOT NULL,
	`in_backoff` integer NOT NULL,
	`cause_code` text,
	`standing` text NOT NULL,
	PRIMARY KEY(`port_id`, `instance`)
);
--> statement-breakpoint
CREATE INDEX `standings_by_state` ON `standings` (`in_backoff`,`port_seq`,`instance`);--> statement-breakpoint
CREATE INDEX `standings_by_cause` ON `standings` (`in_backoff`,`host`,`cause_code`,`port_seq`,`instance`);--> statement-breakpoint
CREATE TABLE `runs` (
	`seq` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`port_id` text NOT NULL,
	`kind` text NOT NULL,
	`state` text NOT NULL,
	`instance` text NOT NULL,
	`by` text NOT NULL,
	`file_seqs` text,
	`requested_at` integer NOT NULL,
	`succeeded` integer DEFAULT 0 NOT NULL,
	`failed` integer DEFAULT 0 NOT NULL,
	`cause` text
);
--> statement-breakpoint
CREATE INDEX `runs_open` ON `runs` (`port_id`,`seq`) WHERE state <> 'done';--> statement-breakpoint
CREATE TABLE `files` (
	`seq` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`id` text NOT NULL,
	`port_id` text NOT NULL,
	`direction` text NOT NULL,
	`status` text NOT NULL,
	`name` text NOT NULL,
	`name_key` text NOT NULL,
	`size` integer NOT NULL,
	`sha256` text NOT NULL,
	`payload_seq` integer,
	`created_at` integer NOT NULL,
	`due_at` integer NOT NULL,
	`retry_at` integer,
	`failed_tries` integer DEFAULT 0 NOT NULL,
	`attempts` integer DEFAULT 0 NOT NULL,
	`is_suspect` integer DEFAULT false NOT NULL,
	`may_have_landed` integer DEFAULT false NOT NULL,
	`is_collected` integer DEFAULT false NOT NULL,
	`delivered_at` integer,
	`idempotency_key` text,
	`origin_kind` text,
	`origin_id` text,
	`queued_by` text NOT NULL,
	`sent_by` text,
	`cause` text,
	`location` text,
	`reply` text
);
--> statement-breakpoint
CREATE UNIQUE INDEX `files_id_unique` ON `files` (`id`);--> statement-breakpoint
CREATE INDEX `files_by_port` ON `files` (`port_id`,`seq`);--> statement-breakpoint
CREATE INDEX `files_by_port_status` ON `files` (`port_id`,`status`,`seq`);--> statement-breakpoint
CREATE INDEX `files_by_status` ON `files` (`status`,`seq`);--> statement-breakpoint
CREATE INDEX `files_by_name` ON `files` (`name_key`,`seq`);--> statement-breakpoint
CREATE INDEX `files_by_time` ON `files` (`created_at`);--> statement-breakpoint
CREATE INDEX `files_unsent_by_name` ON `files` (`port_id`,`name`,`seq`) WHERE status = 'unsent';--> statement-breakpoint
CREATE INDEX `files_uncollected` ON `files` (`port_id`,`status`) WHERE status = 'received' and not is_collected and payload_seq is not null;--> statement-breakpoint
CREATE INDEX `files_by_origin` ON `files` (`origin_id`) WHERE origin_id is not null;--> statement-breakpoint
CREATE UNIQUE INDEX `files_by_idempotency_key` ON `files` (`port_id`,`idempotency_key`) WHERE idempotency_key is not null;--> statement-breakpoint
CREATE TABLE `payloads` (
	`seq` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`holders` integer NOT NULL,
	`disk_name` text,
	`bytes` blob
);
--> statement-breakpoint
CREATE INDEX `payloads_on_disk` ON `payloads` (`disk_name`) WHERE disk_name is not null;--> statement-breakpoint
CREATE TABLE `source_files` (
	`port_id` text NOT NULL,
	`name` text NOT NULL,
	`version` text,
	`state` text NOT NULL,
	`sha256` text,
	`unsure_until` integer,
	`attempts` integer NOT NULL,
	`retry_at` integer,
	`error_file_seq` integer,
	PRIMARY KEY(`port_id`, `name`)
);
--> statement-breakpoint
CREATE TABLE `application_log` (
	`seq` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`at` integer NOT NULL,
	`port_id` text,
	`instance` text NOT NULL,
	`level` text NOT NULL,
	`entry` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `application_log_by_port` ON `application_log` (`port_id`,`seq`);--> statement-breakpoint
CREATE INDEX `application_log_by_level` ON `application_log` (`level`,`seq`);--> statement-breakpoint
CREATE INDEX `application_log_by_port_level` ON `application_log` (`port_id`,`level`,`seq`);--> statement-breakpoint
CREATE INDEX `application_log_by_time` ON `application_log` (`at`);--> statement-breakpoint
CREATE TABLE `transaction_log` (
	`seq` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`at` integer NOT NULL,
	`port_id` text NOT NULL,
	`instance` text NOT NULL,
	`direction` text NOT NULL,
	`result` text NOT NULL,
	`file_id` text,
	`file_name` text,
	`by` text NOT NULL,
	`cause` text
);
--> statement-breakpoint
CREATE INDEX `transaction_log_by_port` ON `transaction_log` (`port_id`,`seq`);--> statement-breakpoint
CREATE INDEX `transaction_log_by_file` ON `transaction_log` (`file_id`);--> statement-breakpoint
CREATE INDEX `transaction_log_by_time` ON `transaction_log` (`at`);--> statement-breakpoint
CREATE INDEX `transaction_log_failures` ON `transaction_log` (`seq`) WHERE result = 'failed';--> statement-breakpoint
CREATE INDEX `transaction_log_failures_by_port` ON `transaction_log` (`port_id`,`seq`) WHERE result = 'failed';--> statement-breakpoint
CREATE TABLE `audit_log` (
	`seq` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`at` integer NOT NULL,
	`port_id` text,
	`by` text NOT NULL,
	`action` text NOT NULL,
	`details` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `audit_log_by_port` ON `audit_log` (`port_id`,`seq`);--> statement-breakpoint
CREATE INDEX `audit_log_by_time` ON `audit_log` (`at`);--> statement-breakpoint
CREATE TABLE `cycles` (
	`seq` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`port_id` text NOT NULL,
	`instance` text NOT NULL,
	`direction` text NOT NULL,
	`by` text NOT NULL,
	`started_at` integer NOT NULL,
	`ended_at` integer NOT NULL,
	`result` text NOT NULL,
	`cycles` integer NOT NULL,
	`succeeded` integer NOT NULL,
	`failed` integer NOT NULL,
	`cause` text
);
--> statement-breakpoint
CREATE INDEX `cycles_by_port` ON `cycles` (`port_id`,`seq`);--> statement-breakpoint
CREATE TABLE `backoff_periods` (
	`seq` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`port_id` text NOT NULL,
	`started_at` integer NOT NULL,
	`ended_at` integer,
	`pauses` integer NOT NULL,
	`cause` text NOT NULL,
	`end_reason` text,
	`ended_by` text,
	`files_waited` integer
);
--> statement-breakpoint
CREATE INDEX `backoff_periods_by_port` ON `backoff_periods` (`port_id`,`seq`);--> statement-breakpoint
CREATE TABLE `hourly_totals` (
	`hour` integer PRIMARY KEY NOT NULL,
	`sent` integer NOT NULL,
	`failed` integer NOT NULL,
	`fetched` integer NOT NULL,
	`unsent` integer NOT NULL,
	`success` integer NOT NULL,
	`error` integer NOT NULL,
	`received` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `users` (
	`seq` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`id` text NOT NULL,
	`email` text NOT NULL,
	`role` text NOT NULL,
	`password_hash` text NOT NULL,
	`last_login_address` text,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `users_id_unique` ON `users` (`id`);--> statement-breakpoint
CREATE UNIQUE INDEX `users_email_unique` ON `users` (`email`);--> statement-breakpoint
CREATE TABLE `sessions` (
	`secret_hash` text PRIMARY KEY NOT NULL,
	`user_id` text NOT NULL,
	`expires_at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `sessions_by_user` ON `sessions` (`user_id`);--> statement-breakpoint
CREATE TABLE `tokens` (
	`seq` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`id` text NOT NULL,
	`secret_hash` text NOT NULL,
	`name` text NOT NULL,
	`role` text NOT NULL,
	`created_at` integer NOT NULL,
	`expires_at` integer,
	`last_used_at` integer
);
--> statement-breakpoint
CREATE UNIQUE INDEX `tokens_id_unique` ON `tokens` (`id`);--> statement-breakpoint
CREATE UNIQUE INDEX `tokens_secretHash_unique` ON `tokens` (`secret_hash`);--> statement-breakpoint
CREATE TABLE `guesses` (
	`key` text PRIMARY KEY NOT NULL,
	`count` integer NOT NULL,
	`ends_at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `alerts` (
	`seq` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`at` integer NOT NULL,
	`port_id` text NOT NULL,
	`alert` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `alert_channels` (
	`seq` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`id` text NOT NULL,
	`type` text NOT NULL,
	`name` text NOT NULL,
	`locale` text NOT NULL,
	`time_zone` text NOT NULL,
	`enabled` integer NOT NULL,
	`destination` text NOT NULL,
	`has_secret` integer NOT NULL,
	`smtp` text,
	`sealed_secrets` text NOT NULL,
	`created_at` integer NOT NULL,
	`pending` integer DEFAULT 0 NOT NULL,
	`dropped` integer DEFAULT 0 NOT NULL,
	`failures` integer DEFAULT 0 NOT NULL,
	`refusals` integer DEFAULT 0 NOT NULL,
	`not_before` integer DEFAULT 0 NOT NULL,
	`paced_until` integer DEFAULT 0 NOT NULL,
	`claim` text,
	`last_sent_at` integer,
	`last_failure` text
);
--> statement-breakpoint
CREATE UNIQUE INDEX `alert_channels_id_unique` ON `alert_channels` (`id`);--> statement-breakpoint
CREATE TABLE `alert_outbox` (
	`seq` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`channel_seq` integer NOT NULL,
	`id` text NOT NULL,
	`at` integer NOT NULL,
	`event` text NOT NULL,
	`port` text NOT NULL,
	`alert` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `alert_outbox_by_channel` ON `alert_outbox` (`channel_seq`,`seq`);--> statement-breakpoint
CREATE TABLE `alert_breaches` (
	`port_id` text NOT NULL,
	`event` text NOT NULL,
	`port_seq` integer NOT NULL,
	`since` integer NOT NULL,
	PRIMARY KEY(`port_id`, `event`)
);
