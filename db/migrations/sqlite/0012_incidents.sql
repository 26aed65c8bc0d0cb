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
ORDER BY "seq";
