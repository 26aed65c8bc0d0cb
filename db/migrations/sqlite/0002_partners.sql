ALTER TABLE `hourly_totals` ADD `unsent_peak` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `alerts` ADD `deleted_port` text;--> statement-breakpoint
CREATE INDEX `files_delivered_late` ON `files` (`delivered_at`) WHERE delivered_at > created_at + 3600000;--> statement-breakpoint
UPDATE `ports` SET `search_text` = `search_text` || char(10) || lower(
  coalesce(json_extract(`shown`, '$.settings.sendPath'), '') || char(10) ||
  coalesce(json_extract(`shown`, '$.settings.receivePath'), '')
);--> statement-breakpoint
ALTER TABLE `ports` ADD `missing_settings` text;--> statement-breakpoint
ALTER TABLE `tokens` ADD `user_id` text;--> statement-breakpoint
ALTER TABLE `alert_channels` ADD `revision` integer DEFAULT 1 NOT NULL;--> statement-breakpoint
-- A token's audit row was written in the same commit, and names who made it.
UPDATE "tokens" SET "user_id" = (
	SELECT min("users"."id") FROM "audit_log"
	JOIN "users" ON "audit_log"."by" = '{"kind":"user","name":"' || "users"."email" || '"}'
	WHERE "audit_log"."at" = "tokens"."created_at" AND "audit_log"."action" = 'token-created' AND "users"."created_at" <= "tokens"."created_at"
	HAVING count(DISTINCT "users"."id") = 1
);--> statement-breakpoint
ALTER TABLE `port_states` ADD `left_out` text;--> statement-breakpoint
ALTER TABLE `port_states` ADD `mounts` text;--> statement-breakpoint
ALTER TABLE `files` ADD `unchecked` text;--> statement-breakpoint
ALTER TABLE `files` ADD `refusals` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `files` ADD `largest_sent_since` integer DEFAULT -1 NOT NULL;--> statement-breakpoint
ALTER TABLE `files` ADD `blocked_since` integer;--> statement-breakpoint
CREATE INDEX `files_in_error_by_name` ON `files` (`port_id`,`name`,`seq`) WHERE status = 'error';--> statement-breakpoint
CREATE INDEX `files_failed` ON `files` (`port_id`,`largest_sent_since`) WHERE status = 'unsent' and failed_tries > 0;--> statement-breakpoint
CREATE INDEX `files_blocked` ON `files` (`blocked_since`) WHERE status = 'unsent' and blocked_since > 0;--> statement-breakpoint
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
);--> statement-breakpoint
DROP INDEX `standings_by_cause`;--> statement-breakpoint
ALTER TABLE `standings` ADD `group_id` text;--> statement-breakpoint
CREATE INDEX `standings_by_group` ON `standings` (`in_backoff`,`group_id`,`port_seq`,`instance`,`port_id`);--> statement-breakpoint
UPDATE `standings` SET `group_id` = `cause_code` || '-' || `numbered`.`number`
FROM (
  SELECT `port_id` AS `port`, `instance` AS `name`, dense_rank() OVER (ORDER BY `host`, `cause_code`,
    json_extract(`standing`, '$.backoff.cause.host'),
    json_extract(`standing`, '$.backoff.cause.httpStatus'),
    json_extract(`standing`, '$.backoff.cause.tlsReason'),
    json_extract(`standing`, '$.backoff.cause.trustedHostKeys[0]') IS NULL,
    CASE WHEN `cause_code` IN ('path-missing', 'path-forbidden', 'permission', 'name-taken') OR `host` = ''
      THEN json_extract(`standing`, '$.backoff.cause.path') END
  ) AS `number`
  FROM `standings` WHERE `in_backoff`
) AS `numbered`
WHERE `port_id` = `numbered`.`port` AND `instance` = `numbered`.`name`;--> statement-breakpoint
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
CREATE INDEX `ports_by_as2_names` ON `ports` (`as2_names`) WHERE as2_names is not null;--> statement-breakpoint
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
UPDATE "ports" SET "options" = replace("options", '"automation":{', '"automation":{"routes":[],"nameTemplate":null,"timeZone":"UTC","order":"any","contentDays":null,');--> statement-breakpoint
ALTER TABLE `ports` ADD `partner` text DEFAULT '' NOT NULL;--> statement-breakpoint
ALTER TABLE `ports` ADD `partner_key` text DEFAULT '' NOT NULL;--> statement-breakpoint
ALTER TABLE `ports` ADD `priority` text DEFAULT 'normal' NOT NULL;--> statement-breakpoint
CREATE INDEX `ports_by_partner` ON `ports` (`partner_key`,`seq`,`partner`);--> statement-breakpoint
CREATE INDEX `ports_by_priority` ON `ports` (`priority`,`seq`);--> statement-breakpoint
UPDATE "ports" SET "options" = '{"partner":"","priority":"normal","deadlines":[],' || substr("options", 2);--> statement-breakpoint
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
ALTER TABLE `keys` ADD `added_by` text;--> statement-breakpoint
CREATE TABLE `incidents` (
	`seq` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`port_id` text NOT NULL,
	`port_seq` integer NOT NULL,
	`started_at` integer NOT NULL,
	`opened_at` integer NOT NULL,
	`ended_at` integer,
	`end_reason` text,
	`failing` text NOT NULL,
	`cause` text NOT NULL,
	`paused_ms` integer NOT NULL,
	`paused_until` integer NOT NULL,
	`acknowledged_by` text,
	`acknowledged_at` integer,
	`note` text DEFAULT '' NOT NULL,
	`remind_at` integer
);
--> statement-breakpoint
CREATE INDEX `incidents_by_port` ON `incidents` (`port_id`,`seq`);--> statement-breakpoint
CREATE INDEX `incidents_for_reports` ON `incidents` (`port_seq`,`started_at`,`ended_at`);--> statement-breakpoint
CREATE UNIQUE INDEX `incidents_open_by_port` ON `incidents` (`port_id`) WHERE ended_at is null;--> statement-breakpoint
CREATE INDEX `incidents_open` ON `incidents` (`seq`) WHERE ended_at is null;--> statement-breakpoint
CREATE INDEX `incidents_to_remind` ON `incidents` (`remind_at`) WHERE remind_at is not null;--> statement-breakpoint
CREATE TABLE `hold_periods` (
	`seq` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`port_seq` integer NOT NULL,
	`starts_at` integer NOT NULL,
	`ends_at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `hold_periods_by_port` ON `hold_periods` (`port_seq`,`ends_at`);--> statement-breakpoint
CREATE TABLE `deleted_ports` (
	`seq` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`port_id` text NOT NULL,
	`port_seq` integer NOT NULL,
	`partner` text NOT NULL,
	`partner_key` text NOT NULL,
	`created_at` integer NOT NULL,
	`deleted_at` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `deleted_ports_portSeq_unique` ON `deleted_ports` (`port_seq`);--> statement-breakpoint
CREATE INDEX `deleted_ports_by_partner` ON `deleted_ports` (`partner_key`,`port_id`);--> statement-breakpoint
CREATE INDEX `deleted_ports_by_id` ON `deleted_ports` (`port_id`);--> statement-breakpoint
CREATE TABLE `transfer_totals` (
	`seq` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`port_id` text NOT NULL,
	`through_seq` integer NOT NULL,
	`at` integer NOT NULL,
	`sent` integer NOT NULL,
	`received` integer NOT NULL,
	`delays` text NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `transfer_totals_by_port` ON `transfer_totals` (`port_id`,`through_seq`);--> statement-breakpoint
ALTER TABLE `alert_channels` ADD `filter` text DEFAULT '{"partners":[],"priorities":[],"events":[]}' NOT NULL;--> statement-breakpoint
-- Each backoff period becomes an incident. It starts at the first of the failed cycles that led to it, within a day.
INSERT INTO "incidents" ("port_id", "port_seq", "started_at", "opened_at", "ended_at", "end_reason", "failing", "cause", "paused_ms", "paused_until")
SELECT "port_id", "port_seq",
	coalesce((
		SELECT min(c."started_at") FROM "cycles" c
		WHERE c."port_id" = p."port_id" AND c."direction" = p."direction" AND c."result" = 'failed' AND c."ended_at" <= p."started_at"
			AND c."started_at" >= max(p."previous_end", p."started_at" - 86400000)
			AND c."seq" > coalesce((
				SELECT max(w."seq") FROM "cycles" w
				WHERE w."port_id" = p."port_id" AND w."direction" = p."direction" AND w."result" <> 'failed' AND w."ended_at" < p."started_at"
			), 0)
	), "started_at"),
	"started_at", "ended_at",
	CASE WHEN "ended_at" IS NULL THEN NULL WHEN "end_reason" = 'saved' THEN 'saved' ELSE 'recovered' END,
	CASE WHEN "ended_at" IS NULL THEN '["' || "direction" || '"]' ELSE '[]' END,
	"cause", max(0, "paused_until" - "started_at"), "paused_until"
FROM (
	SELECT b.*, "ports"."seq" AS "port_seq",
		coalesce(lag(b."ended_at") OVER (PARTITION BY b."port_id" ORDER BY b."seq"), 0) AS "previous_end",
		coalesce((
			SELECT c."direction" FROM "cycles" c
			WHERE c."port_id" = b."port_id" AND c."result" = 'failed' AND c."ended_at" <= b."started_at"
			ORDER BY c."seq" DESC LIMIT 1
		), 'send') AS "direction",
		coalesce(b."ended_at", (
			SELECT min(json_extract(s."standing", '$.backoff.resumeAt')) FROM "standings" s WHERE s."port_id" = b."port_id"
		), b."started_at") AS "paused_until"
	FROM "backoff_periods" b JOIN "ports" ON "ports"."id" = b."port_id"
) AS p
ORDER BY "seq";--> statement-breakpoint
-- Past holds are only in the application log. Each ends at its own time, or at the next line about a hold.
INSERT INTO "hold_periods" ("port_seq", "starts_at", "ends_at")
SELECT "port_seq", "starts_at", min("until", coalesce("replaced_at", "until"))
FROM (
	SELECT l."seq", "ports"."seq" AS "port_seq",
		json_extract(l."entry", '$.from') AS "starts_at",
		json_extract(l."entry", '$.until') AS "until",
		lead(l."at") OVER (PARTITION BY l."port_id" ORDER BY l."seq") AS "replaced_at"
	FROM "application_log" l JOIN "ports" ON "ports"."id" = l."port_id"
	WHERE l."entry" LIKE '{"code":"hold-%' AND l."at" >= "ports"."created_at"
) AS h
WHERE "starts_at" < coalesce("replaced_at", "until")
ORDER BY "seq";--> statement-breakpoint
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
CREATE INDEX `upload_links_by_port` ON `upload_links` (`port_id`,`seq`);--> statement-breakpoint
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
CREATE INDEX `ports_incomplete` ON `ports` (`id`) WHERE missing_settings is not null;--> statement-breakpoint
ALTER TABLE `queue_rules` ADD `lowered_at` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
CREATE INDEX `files_in_the_way` ON `files` (`port_id`,`seq`) WHERE status = 'error' and direction = 'send' and not is_set_aside;--> statement-breakpoint
DROP INDEX `ports_by_forward`;--> statement-breakpoint
ALTER TABLE `ports` DROP COLUMN `forward_to`;--> statement-breakpoint
ALTER TABLE `transaction_log` ADD `file_size` integer;
