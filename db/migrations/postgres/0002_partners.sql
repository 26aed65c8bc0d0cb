ALTER TABLE "hourly_totals" ADD COLUMN "unsent_peak" bigint DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "alerts" ADD COLUMN "deleted_port" text;--> statement-breakpoint
CREATE INDEX "files_delivered_late" ON "files" USING btree ("delivered_at") WHERE delivered_at > created_at + 3600000;--> statement-breakpoint
-- By pattern, because the JSON functions refuse some escapes that other settings may hold.
UPDATE "ports" SET "search_text" = "search_text" || chr(10) || lower(replace(
  coalesce(substring("shown" from '"sendPath":"((?:[^"\\]|\\.)*)"'), '') || chr(10) ||
  coalesce(substring("shown" from '"receivePath":"((?:[^"\\]|\\.)*)"'), ''),
  '\\', '\'
));--> statement-breakpoint
ALTER TABLE "ports" ADD COLUMN "missing_settings" text;--> statement-breakpoint
ALTER TABLE "tokens" ADD COLUMN "user_id" text COLLATE "C";--> statement-breakpoint
ALTER TABLE "alert_channels" ADD COLUMN "revision" bigint DEFAULT 1 NOT NULL;--> statement-breakpoint
-- A token's audit row was written in the same commit, and names who made it.
UPDATE "tokens" SET "user_id" = (
	SELECT min("users"."id") FROM "audit_log"
	JOIN "users" ON "audit_log"."by" = '{"kind":"user","name":"' || "users"."email" || '"}'
	WHERE "audit_log"."at" = "tokens"."created_at" AND "audit_log"."action" = 'token-created' AND "users"."created_at" <= "tokens"."created_at"
	HAVING count(DISTINCT "users"."id") = 1
);--> statement-breakpoint
ALTER TABLE "port_states" ADD COLUMN "left_out" text;--> statement-breakpoint
ALTER TABLE "port_states" ADD COLUMN "mounts" text;--> statement-breakpoint
ALTER TABLE "files" ADD COLUMN "unchecked" text;--> statement-breakpoint
ALTER TABLE "files" ADD COLUMN "refusals" bigint DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "files" ADD COLUMN "largest_sent_since" bigint DEFAULT -1 NOT NULL;--> statement-breakpoint
ALTER TABLE "files" ADD COLUMN "blocked_since" bigint;--> statement-breakpoint
CREATE INDEX "files_in_error_by_name" ON "files" USING btree ("port_id","name","seq") WHERE status = 'error';--> statement-breakpoint
CREATE INDEX "files_failed" ON "files" USING btree ("port_id","largest_sent_since") WHERE status = 'unsent' and failed_tries > 0;--> statement-breakpoint
CREATE INDEX "files_blocked" ON "files" USING btree ("blocked_since") WHERE status = 'unsent' and blocked_since > 0;--> statement-breakpoint
CREATE TABLE "keys" (
	"seq" bigserial PRIMARY KEY NOT NULL,
	"id" text COLLATE "C" NOT NULL,
	"name" text COLLATE "C" NOT NULL,
	"kind" text COLLATE "C" NOT NULL,
	"fingerprint" text COLLATE "C" NOT NULL,
	"subject" text COLLATE "C" NOT NULL,
	"algorithm" text COLLATE "C" NOT NULL,
	"can_encrypt" boolean NOT NULL,
	"can_sign" boolean NOT NULL,
	"expires_at" bigint,
	"public_key" text COLLATE "C" NOT NULL,
	"sealed_private" text COLLATE "C",
	"created_at" bigint NOT NULL,
	"warned_days" bigint,
	CONSTRAINT "keys_id_unique" UNIQUE("id")
);
--> statement-breakpoint
CREATE TABLE "key_uses" (
	"port_id" text COLLATE "C" NOT NULL,
	"path" text COLLATE "C" NOT NULL,
	"key_id" text COLLATE "C" NOT NULL,
	CONSTRAINT "key_uses_port_id_path_key_id_pk" PRIMARY KEY("port_id","path","key_id")
);
--> statement-breakpoint
CREATE TABLE "server_certificates" (
	"port_id" text COLLATE "C" NOT NULL,
	"host" text COLLATE "C" NOT NULL,
	"fingerprint" text COLLATE "C" NOT NULL,
	"expires_at" bigint NOT NULL,
	"is_current" boolean NOT NULL,
	"warned_days" bigint,
	CONSTRAINT "server_certificates_port_id_host_fingerprint_pk" PRIMARY KEY("port_id","host","fingerprint")
);
--> statement-breakpoint
CREATE TABLE "step_outputs" (
	"file_seq" bigint PRIMARY KEY NOT NULL,
	"recipe" text COLLATE "C" NOT NULL,
	"payload_seq" bigint NOT NULL,
	"name" text COLLATE "C" NOT NULL,
	"size" bigint NOT NULL,
	"sha256" text COLLATE "C" NOT NULL,
	"notes" text NOT NULL
);
--> statement-breakpoint
CREATE INDEX "key_uses_by_key" ON "key_uses" USING btree ("key_id");--> statement-breakpoint
DROP INDEX "standings_by_cause";--> statement-breakpoint
ALTER TABLE "standings" ADD COLUMN "group_id" text COLLATE "C";--> statement-breakpoint
CREATE INDEX "standings_by_group" ON "standings" USING btree ("in_backoff","group_id","port_seq","instance","port_id");--> statement-breakpoint
-- By pattern, because the JSON functions refuse some escapes that a partner's reply may hold.
UPDATE "standings" SET "group_id" = "cause_code" || '-' || "numbered"."number"
FROM (
  SELECT "port_id" AS "port", "instance" AS "name", dense_rank() OVER (ORDER BY "host", "cause_code",
    substring("standing" from '"host":"([^"]*)"'),
    substring("standing" from '"httpStatus":(\d+)'),
    substring("standing" from '"tlsReason":"([^"]*)"'),
    strpos("standing", '"trustedHostKeys":["') = 0,
    CASE WHEN "cause_code" IN ('path-missing', 'path-forbidden', 'permission', 'name-taken') OR "host" = ''
      THEN substring("standing" from '"path":"((?:[^"\\]|\\.)*)"') END
  ) AS "number"
  FROM "standings" WHERE "in_backoff"
) AS "numbered"
WHERE "port_id" = "numbered"."port" AND "instance" = "numbered"."name";--> statement-breakpoint
CREATE TABLE "as2_messages" (
	"seq" bigserial PRIMARY KEY NOT NULL,
	"key" text COLLATE "C" NOT NULL,
	"port_id" text COLLATE "C" NOT NULL,
	"file_seq" bigint NOT NULL,
	"direction" text COLLATE "C" NOT NULL,
	"message_id" text COLLATE "C" NOT NULL,
	"mics" text NOT NULL,
	"layers" text NOT NULL,
	"created_at" bigint NOT NULL,
	"dispatch" text,
	"sends" bigint NOT NULL,
	"mdn_due_at" bigint,
	"mdn_at" bigint,
	"mdn" text,
	"mdn_headers" text,
	"mdn_body" "bytea",
	"certificate" text COLLATE "C",
	"post_url" text COLLATE "C",
	"post_at" bigint,
	"post_tries" bigint NOT NULL,
	CONSTRAINT "as2_messages_key_unique" UNIQUE("key")
);
--> statement-breakpoint
CREATE TABLE "as2_requests" (
	"seq" bigserial PRIMARY KEY NOT NULL,
	"instance" text COLLATE "C" NOT NULL,
	"address" text COLLATE "C" NOT NULL,
	"headers" text NOT NULL,
	"size" bigint NOT NULL,
	"payload_seq" bigint NOT NULL
);
--> statement-breakpoint
ALTER TABLE "ports" ADD COLUMN "as2_names" text COLLATE "C";--> statement-breakpoint
CREATE INDEX "as2_messages_by_file" ON "as2_messages" USING btree ("file_seq","seq");--> statement-breakpoint
CREATE INDEX "as2_messages_to_post" ON "as2_messages" USING btree ("post_at") WHERE post_at is not null;--> statement-breakpoint
CREATE INDEX "ports_by_as2_names" ON "ports" USING btree ("as2_names") WHERE as2_names is not null;--> statement-breakpoint
CREATE TABLE "destinations" (
	"port_id" text COLLATE "C" NOT NULL,
	"destination_id" text COLLATE "C" NOT NULL,
	CONSTRAINT "destinations_port_id_destination_id_pk" PRIMARY KEY("port_id","destination_id")
);
--> statement-breakpoint
CREATE TABLE "queue_rules" (
	"port_id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"is_strict" boolean DEFAULT false NOT NULL,
	"content_days" bigint,
	"last_number" bigint DEFAULT 0 NOT NULL
);
--> statement-breakpoint
ALTER TABLE "files" ADD COLUMN "folder" text COLLATE "C";--> statement-breakpoint
ALTER TABLE "files" ADD COLUMN "original_name" text COLLATE "C";--> statement-breakpoint
ALTER TABLE "files" ADD COLUMN "is_unrouted" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "files" ADD COLUMN "is_set_aside" boolean DEFAULT false NOT NULL;--> statement-breakpoint
CREATE INDEX "destinations_by_destination" ON "destinations" USING btree ("destination_id","port_id");--> statement-breakpoint
CREATE INDEX "files_unrouted" ON "files" USING btree ("port_id","seq") WHERE is_unrouted;--> statement-breakpoint
INSERT INTO "destinations" SELECT "id", "forward_to" FROM "ports" WHERE "forward_to" IS NOT NULL;--> statement-breakpoint
-- Inside a JSON string the quotes would be escaped, so this matches only the key.
UPDATE "ports" SET "options" = replace("options", '"automation":{', '"automation":{"routes":[],"nameTemplate":null,"timeZone":"UTC","order":"any","contentDays":null,');--> statement-breakpoint
ALTER TABLE "ports" ADD COLUMN "partner" text COLLATE "C" DEFAULT '' NOT NULL;--> statement-breakpoint
ALTER TABLE "ports" ADD COLUMN "partner_key" text COLLATE "C" DEFAULT '' NOT NULL;--> statement-breakpoint
ALTER TABLE "ports" ADD COLUMN "priority" text COLLATE "C" DEFAULT 'normal' NOT NULL;--> statement-breakpoint
CREATE INDEX "ports_by_partner" ON "ports" USING btree ("partner_key","seq","partner");--> statement-breakpoint
CREATE INDEX "ports_by_priority" ON "ports" USING btree ("priority","seq");--> statement-breakpoint
UPDATE "ports" SET "options" = '{"partner":"","priority":"normal","deadlines":[],' || substr("options", 2);--> statement-breakpoint
CREATE TABLE "port_hours" (
	"seq" bigserial PRIMARY KEY NOT NULL,
	"port_id" text COLLATE "C" NOT NULL,
	"hour" bigint NOT NULL,
	"sent" bigint NOT NULL,
	"failed" bigint NOT NULL,
	"fetched" bigint NOT NULL,
	"unsent" bigint NOT NULL,
	"unsent_peak" bigint NOT NULL
);
--> statement-breakpoint
ALTER TABLE "users" ADD COLUMN "scope" text;--> statement-breakpoint
ALTER TABLE "users" ADD COLUMN "sso_identity" text COLLATE "C";--> statement-breakpoint
ALTER TABLE "tokens" ADD COLUMN "scope" text;--> statement-breakpoint
ALTER TABLE "keys" ADD COLUMN "added_by" text COLLATE "C";--> statement-breakpoint
CREATE UNIQUE INDEX "port_hours_by_port" ON "port_hours" USING btree ("port_id","hour");--> statement-breakpoint
ALTER TABLE "users" ADD CONSTRAINT "users_ssoIdentity_unique" UNIQUE("sso_identity");--> statement-breakpoint
CREATE TABLE "incidents" (
	"seq" bigserial PRIMARY KEY NOT NULL,
	"port_id" text COLLATE "C" NOT NULL,
	"port_seq" bigint NOT NULL,
	"started_at" bigint NOT NULL,
	"opened_at" bigint NOT NULL,
	"ended_at" bigint,
	"end_reason" text COLLATE "C",
	"failing" text NOT NULL,
	"cause" text NOT NULL,
	"paused_ms" bigint NOT NULL,
	"paused_until" bigint NOT NULL,
	"acknowledged_by" text,
	"acknowledged_at" bigint,
	"note" text COLLATE "C" DEFAULT '' NOT NULL,
	"remind_at" bigint
);
--> statement-breakpoint
CREATE TABLE "hold_periods" (
	"seq" bigserial PRIMARY KEY NOT NULL,
	"port_seq" bigint NOT NULL,
	"starts_at" bigint NOT NULL,
	"ends_at" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "deleted_ports" (
	"seq" bigserial PRIMARY KEY NOT NULL,
	"port_id" text COLLATE "C" NOT NULL,
	"port_seq" bigint NOT NULL,
	"partner" text COLLATE "C" NOT NULL,
	"partner_key" text COLLATE "C" NOT NULL,
	"created_at" bigint NOT NULL,
	"deleted_at" bigint NOT NULL,
	CONSTRAINT "deleted_ports_portSeq_unique" UNIQUE("port_seq")
);
--> statement-breakpoint
CREATE TABLE "transfer_totals" (
	"seq" bigserial PRIMARY KEY NOT NULL,
	"port_id" text COLLATE "C" NOT NULL,
	"through_seq" bigint NOT NULL,
	"at" bigint NOT NULL,
	"sent" bigint NOT NULL,
	"received" bigint NOT NULL,
	"delays" text NOT NULL
);
--> statement-breakpoint
ALTER TABLE "alert_channels" ADD COLUMN "filter" text DEFAULT '{"partners":[],"priorities":[],"events":[]}' NOT NULL;--> statement-breakpoint
CREATE INDEX "incidents_by_port" ON "incidents" USING btree ("port_id","seq");--> statement-breakpoint
CREATE INDEX "incidents_for_reports" ON "incidents" USING btree ("port_seq","started_at","ended_at");--> statement-breakpoint
CREATE UNIQUE INDEX "incidents_open_by_port" ON "incidents" USING btree ("port_id") WHERE ended_at is null;--> statement-breakpoint
CREATE INDEX "incidents_open" ON "incidents" USING btree ("seq") WHERE ended_at is null;--> statement-breakpoint
CREATE INDEX "incidents_to_remind" ON "incidents" USING btree ("remind_at") WHERE remind_at is not null;--> statement-breakpoint
CREATE INDEX "hold_periods_by_port" ON "hold_periods" USING btree ("port_seq","ends_at");--> statement-breakpoint
CREATE INDEX "deleted_ports_by_partner" ON "deleted_ports" USING btree ("partner_key","port_id");--> statement-breakpoint
CREATE INDEX "deleted_ports_by_id" ON "deleted_ports" USING btree ("port_id");--> statement-breakpoint
CREATE UNIQUE INDEX "transfer_totals_by_port" ON "transfer_totals" USING btree ("port_id","through_seq");--> statement-breakpoint
-- Each backoff period becomes an incident. It starts at the first of the failed cycles that led to it, within a day.
INSERT INTO "incidents" ("port_id", "port_seq", "started_at", "opened_at", "ended_at", "end_reason", "failing", "cause", "paused_ms", "paused_until")
SELECT "port_id", "port_seq",
	coalesce((
		SELECT min(c."started_at") FROM "cycles" c
		WHERE c."port_id" = p."port_id" AND c."direction" = p."direction" AND c."result" = 'failed' AND c."ended_at" <= p."started_at"
			AND c."started_at" >= greatest(p."previous_end", p."started_at" - 86400000)
			AND c."seq" > coalesce((
				SELECT max(w."seq") FROM "cycles" w
				WHERE w."port_id" = p."port_id" AND w."direction" = p."direction" AND w."result" <> 'failed' AND w."ended_at" < p."started_at"
			), 0)
	), "started_at"),
	"started_at", "ended_at",
	CASE WHEN "ended_at" IS NULL THEN NULL WHEN "end_reason" = 'saved' THEN 'saved' ELSE 'recovered' END,
	CASE WHEN "ended_at" IS NULL THEN '["' || "direction" || '"]' ELSE '[]' END,
	"cause", greatest(0, "paused_until" - "started_at"), "paused_until"
FROM (
	SELECT b.*, "ports"."seq" AS "port_seq",
		coalesce(lag(b."ended_at") OVER (PARTITION BY b."port_id" ORDER BY b."seq"), 0) AS "previous_end",
		coalesce((
			SELECT c."direction" FROM "cycles" c
			WHERE c."port_id" = b."port_id" AND c."result" = 'failed' AND c."ended_at" <= b."started_at"
			ORDER BY c."seq" DESC LIMIT 1
		), 'send') AS "direction",
		coalesce(b."ended_at", (
			SELECT min(cast(substring(s."standing" from '"resumeAt":(\d+)') AS bigint)) FROM "standings" s WHERE s."port_id" = b."port_id"
		), b."started_at") AS "paused_until"
	FROM "backoff_periods" b JOIN "ports" ON "ports"."id" = b."port_id"
) AS p
ORDER BY "seq";--> statement-breakpoint
-- Past holds are only in the application log. Each ends at its own time, or at the next line about a hold.
INSERT INTO "hold_periods" ("port_seq", "starts_at", "ends_at")
SELECT "port_seq", "starts_at", least("until", coalesce("replaced_at", "until"))
FROM (
	SELECT l."seq", "ports"."seq" AS "port_seq",
		cast(substring(l."entry" from '"from":(\d+)') AS bigint) AS "starts_at",
		cast(substring(l."entry" from '"until":(\d+)') AS bigint) AS "until",
		lead(l."at") OVER (PARTITION BY l."port_id" ORDER BY l."seq") AS "replaced_at"
	FROM "application_log" l JOIN "ports" ON "ports"."id" = l."port_id"
	WHERE l."entry" LIKE '{"code":"hold-%' AND l."at" >= "ports"."created_at"
) AS h
WHERE "starts_at" < coalesce("replaced_at", "until")
ORDER BY "seq";--> statement-breakpoint
CREATE TABLE "upload_links" (
	"seq" bigserial PRIMARY KEY NOT NULL,
	"id" text COLLATE "C" NOT NULL,
	"port_id" text COLLATE "C" NOT NULL,
	"secret_hash" text COLLATE "C" NOT NULL,
	"name" text COLLATE "C" NOT NULL,
	"created_at" bigint NOT NULL,
	"created_by" text NOT NULL,
	"expires_at" bigint NOT NULL,
	"last_used_at" bigint,
	"files_received" bigint NOT NULL,
	CONSTRAINT "upload_links_id_unique" UNIQUE("id"),
	CONSTRAINT "upload_links_secretHash_unique" UNIQUE("secret_hash")
);
--> statement-breakpoint
CREATE INDEX "upload_links_by_port" ON "upload_links" USING btree ("port_id","seq");--> statement-breakpoint
CREATE TABLE "deadline_results" (
	"seq" bigserial PRIMARY KEY NOT NULL,
	"port_id" text COLLATE "C" NOT NULL,
	"port_seq" bigint NOT NULL,
	"name" text COLLATE "C" NOT NULL,
	"direction" text COLLATE "C" NOT NULL,
	"mask" text COLLATE "C" NOT NULL,
	"at_least" bigint NOT NULL,
	"opens_at" bigint NOT NULL,
	"warn_at" bigint NOT NULL,
	"due_at" bigint NOT NULL,
	"closes_at" bigint NOT NULL,
	"state" text COLLATE "C" NOT NULL,
	"risk" text COLLATE "C",
	"is_warned" boolean NOT NULL,
	"files" bigint NOT NULL,
	"last_file_at" bigint,
	"counted_through" bigint NOT NULL,
	"check_at" bigint
);
--> statement-breakpoint
ALTER TABLE "port_states" ADD COLUMN "unmet_deadlines" text;--> statement-breakpoint
CREATE INDEX "deadline_results_by_port" ON "deadline_results" USING btree ("port_seq","due_at","seq","state");--> statement-breakpoint
CREATE INDEX "deadline_results_by_time" ON "deadline_results" USING btree ("due_at","seq");--> statement-breakpoint
CREATE INDEX "deadline_results_open" ON "deadline_results" USING btree ("port_id") WHERE check_at is not null;--> statement-breakpoint
CREATE INDEX "deadline_results_to_check" ON "deadline_results" USING btree ("check_at") WHERE check_at is not null;--> statement-breakpoint
CREATE INDEX "deadline_results_open_by_state" ON "deadline_results" USING btree ("state","due_at","port_id") WHERE check_at is not null;--> statement-breakpoint
CREATE INDEX "ports_incomplete" ON "ports" USING btree ("id") WHERE missing_settings is not null;--> statement-breakpoint
ALTER TABLE "queue_rules" ADD COLUMN "lowered_at" bigint DEFAULT 0 NOT NULL;--> statement-breakpoint
CREATE INDEX "files_in_the_way" ON "files" USING btree ("port_id","seq") WHERE status = 'error' and direction = 'send' and not is_set_aside;--> statement-breakpoint
DROP INDEX "ports_by_forward";--> statement-breakpoint
ALTER TABLE "ports" DROP COLUMN "forward_to";--> statement-breakpoint
ALTER TABLE "transaction_log" ADD COLUMN "file_size" bigint;
