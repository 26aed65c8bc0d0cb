CREATE TABLE "facts" (
	"key" text COLLATE "C" PRIMARY KEY NOT NULL,
	"value" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "instances" (
	"name" text COLLATE "C" PRIMARY KEY NOT NULL,
	"run_id" text COLLATE "C",
	"beat" bigint NOT NULL,
	"version" text COLLATE "C" NOT NULL,
	"started_at" bigint NOT NULL,
	"last_contact_at" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "ports" (
	"seq" bigserial PRIMARY KEY NOT NULL,
	"id" text COLLATE "C" NOT NULL,
	"type" text COLLATE "C" NOT NULL,
	"search_text" text COLLATE "C" NOT NULL,
	"host" text COLLATE "C" NOT NULL,
	"can_send" boolean NOT NULL,
	"can_receive" boolean NOT NULL,
	"is_sample" boolean NOT NULL,
	"revision" bigint NOT NULL,
	"created_at" bigint NOT NULL,
	"forward_to" text COLLATE "C",
	"has_alert_limits" boolean NOT NULL,
	"hold_until" bigint,
	"hold" text,
	"options" text NOT NULL,
	"shown" text NOT NULL,
	"sealed_settings" text COLLATE "C" NOT NULL,
	CONSTRAINT "ports_id_unique" UNIQUE("id")
);
--> statement-breakpoint
CREATE TABLE "port_states" (
	"port_id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"epoch" bigint NOT NULL,
	"owner_run_id" text COLLATE "C",
	"running" text COLLATE "C",
	"in_flight" text NOT NULL,
	"send_due_at" bigint,
	"progress" text NOT NULL,
	"last_received_at" bigint,
	"unsent" bigint DEFAULT 0 NOT NULL,
	"success" bigint DEFAULT 0 NOT NULL,
	"error" bigint DEFAULT 0 NOT NULL,
	"received" bigint DEFAULT 0 NOT NULL
);
--> statement-breakpoint
CREATE TABLE "standings" (
	"port_id" text COLLATE "C" NOT NULL,
	"instance" text COLLATE "C" NOT NULL,
	"port_seq" bigint NOT NULL,
	"host" text COLLATE "C" NOT NULL,
	"in_backoff" boolean NOT NULL,
	"cause_code" text COLLATE "C",
	"standing" text NOT NULL,
	CONSTRAINT "standings_port_id_instance_pk" PRIMARY KEY("port_id","instance")
);
--> statement-breakpoint
CREATE TABLE "runs" (
	"seq" bigserial PRIMARY KEY NOT NULL,
	"port_id" text COLLATE "C" NOT NULL,
	"kind" text COLLATE "C" NOT NULL,
	"state" text COLLATE "C" NOT NULL,
	"instance" text COLLATE "C" NOT NULL,
	"by" text NOT NULL,
	"file_seqs" text,
	"requested_at" bigint NOT NULL,
	"succeeded" bigint DEFAULT 0 NOT NULL,
	"failed" bigint DEFAULT 0 NOT NULL,
	"cause" text
);
--> statement-breakpoint
CREATE TABLE "files" (
	"seq" bigserial PRIMARY KEY NOT NULL,
	"id" text COLLATE "C" NOT NULL,
	"port_id" text COLLATE "C" NOT NULL,
	"direction" text COLLATE "C" NOT NULL,
	"status" text COLLATE "C" NOT NULL,
	"name" text COLLATE "C" NOT NULL,
	"name_key" text COLLATE "C" NOT NULL,
	"size" bigint NOT NULL,
	"sha256" text COLLATE "C" NOT NULL,
	"payload_seq" bigint,
	"created_at" bigint NOT NULL,
	"due_at" bigint NOT NULL,
	"retry_at" bigint,
	"failed_tries" bigint DEFAULT 0 NOT NULL,
	"attempts" bigint DEFAULT 0 NOT NULL,
	"is_suspect" boolean DEFAULT false NOT NULL,
	"may_have_landed" boolean DEFAULT false NOT NULL,
	"is_collected" boolean DEFAULT false NOT NULL,
	"delivered_at" bigint,
	"idempotency_key" text COLLATE "C",
	"origin_kind" text COLLATE "C",
	"origin_id" text COLLATE "C",
	"queued_by" text NOT NULL,
	"sent_by" text,
	"cause" text,
	"location" text COLLATE "C",
	"reply" text COLLATE "C",
	CONSTRAINT "files_id_unique" UNIQUE("id")
);
--> statement-breakpoint
CREATE TABLE "payloads" (
	"seq" bigserial PRIMARY KEY NOT NULL,
	"holders" bigint NOT NULL,
	"disk_name" text COLLATE "C",
	"bytes" "bytea"
);
--> statement-breakpoint
CREATE TABLE "source_files" (
	"port_id" text COLLATE "C" NOT NULL,
	"name" text COLLATE "C" NOT NULL,
	"version" text COLLATE "C",
	"state" text COLLATE "C" NOT NULL,
	"sha256" text COLLATE "C",
	"unsure_until" bigint,
	"attempts" bigint NOT NULL,
	"retry_at" bigint,
	"error_file_seq" bigint,
	CONSTRAINT "source_files_port_id_name_pk" PRIMARY KEY("port_id","name")
);
--> statement-breakpoint
CREATE TABLE "application_log" (
	"seq" bigserial PRIMARY KEY NOT NULL,
	"at" bigint NOT NULL,
	"port_id" text COLLATE "C",
	"instance" text COLLATE "C" NOT NULL,
	"level" text COLLATE "C" NOT NULL,
	"entry" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "transaction_log" (
	"seq" bigserial PRIMARY KEY NOT NULL,
	"at" bigint NOT NULL,
	"port_id" text COLLATE "C" NOT NULL,
	"instance" text COLLATE "C" NOT NULL,
	"direction" text COLLATE "C" NOT NULL,
	"result" text COLLATE "C" NOT NULL,
	"file_id" text COLLATE "C",
	"file_name" text COLLATE "C",
	"by" text NOT NULL,
	"cause" text
);
--> statement-breakpoint
CREATE TABLE "audit_log" (
	"seq" bigserial PRIMARY KEY NOT NULL,
	"at" bigint NOT NULL,
	"port_id" text COLLATE "C",
	"by" text NOT NULL,
	"action" text COLLATE "C" NOT NULL,
	"details" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "cycles" (
	"seq" bigserial PRIMARY KEY NOT NULL,
	"port_id" text COLLATE "C" NOT NULL,
	"instance" text COLLATE "C" NOT NULL,
	"direction" text COLLATE "C" NOT NULL,
	"by" text NOT NULL,
	"started_at" bigint NOT NULL,
	"ended_at" bigint NOT NULL,
	"result" text COLLATE "C" NOT NULL,
	"cycles" bigint NOT NULL,
	"succeeded" bigint NOT NULL,
	"failed" bigint NOT NULL,
	"cause" text
);
--> statement-breakpoint
CREATE TABLE "backoff_periods" (
	"seq" bigserial PRIMARY KEY NOT NULL,
	"port_id" text COLLATE "C" NOT NULL,
	"started_at" bigint NOT NULL,
	"ended_at" bigint,
	"pauses" bigint NOT NULL,
	"cause" text NOT NULL,
	"end_reason" text COLLATE "C",
	"ended_by" text,
	"files_waited" bigint
);
--> statement-breakpoint
CREATE TABLE "hourly_totals" (
	"hour" bigint PRIMARY KEY NOT NULL,
	"sent" bigint NOT NULL,
	"failed" bigint NOT NULL,
	"fetched" bigint NOT NULL,
	"unsent" bigint NOT NULL,
	"success" bigint NOT NULL,
	"error" bigint NOT NULL,
	"received" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "users" (
	"seq" bigserial PRIMARY KEY NOT NULL,
	"id" text COLLATE "C" NOT NULL,
	"email" text COLLATE "C" NOT NULL,
	"role" text COLLATE "C" NOT NULL,
	"password_hash" text COLLATE "C" NOT NULL,
	"last_login_address" text COLLATE "C",
	"created_at" bigint NOT NULL,
	CONSTRAINT "users_id_unique" UNIQUE("id"),
	CONSTRAINT "users_email_unique" UNIQUE("email")
);
--> statement-breakpoint
CREATE TABLE "sessions" (
	"secret_hash" text COLLATE "C" PRIMARY KEY NOT NULL,
	"user_id" text COLLATE "C" NOT NULL,
	"expires_at" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "tokens" (
	"seq" bigserial PRIMARY KEY NOT NULL,
	"id" text COLLATE "C" NOT NULL,
	"secret_hash" text COLLATE "C" NOT NULL,
	"name" text COLLATE "C" NOT NULL,
	"role" text COLLATE "C" NOT NULL,
	"created_at" bigint NOT NULL,
	"expires_at" bigint,
	"last_used_at" bigint,
	CONSTRAINT "tokens_id_unique" UNIQUE("id"),
	CONSTRAINT "tokens_secretHash_unique" UNIQUE("secret_hash")
);
--> statement-breakpoint
CREATE TABLE "guesses" (
	"key" text COLLATE "C" PRIMARY KEY NOT NULL,
	"count" bigint NOT NULL,
	"ends_at" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "alerts" (
	"seq" bigserial PRIMARY KEY NOT NULL,
	"at" bigint NOT NULL,
	"port_id" text COLLATE "C" NOT NULL,
	"alert" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "alert_channels" (
	"seq" bigserial PRIMARY KEY NOT NULL,
	"id" text COLLATE "C" NOT NULL,
	"type" text COLLATE "C" NOT NULL,
	"name" text COLLATE "C" NOT NULL,
	"locale" text COLLATE "C" NOT NULL,
	"time_zone" text COLLATE "C" NOT NULL,
	"enabled" boolean NOT NULL,
	"destination" text COLLATE "C" NOT NULL,
	"has_secret" boolean NOT NULL,
	"smtp" text,
	"sealed_secrets" text COLLATE "C" NOT NULL,
	"created_at" bigint NOT NULL,
	"pending" bigint DEFAULT 0 NOT NULL,
	"dropped" bigint DEFAULT 0 NOT NULL,
	"failures" bigint DEFAULT 0 NOT NULL,
	"refusals" bigint DEFAULT 0 NOT NULL,
	"not_before" bigint DEFAULT 0 NOT NULL,
	"paced_until" bigint DEFAULT 0 NOT NULL,
	"claim" text,
	"last_sent_at" bigint,
	"last_failure" text,
	CONSTRAINT "alert_channels_id_unique" UNIQUE("id")
);
--> statement-breakpoint
CREATE TABLE "alert_outbox" (
	"seq" bigserial PRIMARY KEY NOT NULL,
	"channel_seq" bigint NOT NULL,
	"id" text COLLATE "C" NOT NULL,
	"at" bigint NOT NULL,
	"event" text COLLATE "C" NOT NULL,
	"port" text NOT NULL,
	"alert" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "alert_breaches" (
	"port_id" text COLLATE "C" NOT NULL,
	"event" text COLLATE "C" NOT NULL,
	"port_seq" bigint NOT NULL,
	"since" bigint NOT NULL,
	CONSTRAINT "alert_breaches_port_id_event_pk" PRIMARY KEY("port_id","event")
);
--> statement-breakpoint
CREATE INDEX "ports_by_type" ON "ports" USING btree ("type","seq");--> statement-breakpoint
CREATE INDEX "ports_by_forward" ON "ports" USING btree ("forward_to") WHERE forward_to is not null;--> statement-breakpoint
CREATE INDEX "ports_by_hold" ON "ports" USING btree ("hold_until") WHERE hold_until is not null;--> statement-breakpoint
CREATE INDEX "ports_samples" ON "ports" USING btree ("seq") WHERE is_sample;--> statement-breakpoint
CREATE INDEX "ports_with_alert_limits" ON "ports" USING btree ("seq") WHERE has_alert_limits;--> statement-breakpoint
CREATE INDEX "port_states_by_owner" ON "port_states" USING btree ("owner_run_id") WHERE owner_run_id is not null;--> statement-breakpoint
CREATE INDEX "standings_by_state" ON "standings" USING btree ("in_backoff","port_seq","instance");--> statement-breakpoint
CREATE INDEX "standings_by_cause" ON "standings" USING btree ("in_backoff","host","cause_code","port_seq","instance");--> statement-breakpoint
CREATE INDEX "runs_open" ON "runs" USING btree ("port_id","seq") WHERE state <> 'done';--> statement-breakpoint
CREATE INDEX "files_by_port" ON "files" USING btree ("port_id","seq");--> statement-breakpoint
CREATE INDEX "files_by_port_status" ON "files" USING btree ("port_id","status","seq");--> statement-breakpoint
CREATE INDEX "files_by_status" ON "files" USING btree ("status","seq");--> statement-breakpoint
CREATE INDEX "files_by_name" ON "files" USING btree ("name_key","seq");--> statement-breakpoint
CREATE INDEX "files_by_time" ON "files" USING btree ("created_at");--> statement-breakpoint
CREATE INDEX "files_unsent_by_name" ON "files" USING btree ("port_id","name","seq") WHERE status = 'unsent';--> statement-breakpoint
CREATE INDEX "files_uncollected" ON "files" USING btree ("port_id","status") WHERE status = 'received' and not is_collected and payload_seq is not null;--> statement-breakpoint
CREATE INDEX "files_by_origin" ON "files" USING btree ("origin_id") WHERE origin_id is not null;--> statement-breakpoint
CREATE UNIQUE INDEX "files_by_idempotency_key" ON "files" USING btree ("port_id","idempotency_key") WHERE idempotency_key is not null;--> statement-breakpoint
CREATE INDEX "payloads_on_disk" ON "payloads" USING btree ("disk_name") WHERE disk_name is not null;--> statement-breakpoint
CREATE INDEX "application_log_by_port" ON "application_log" USING btree ("port_id","seq");--> statement-breakpoint
CREATE INDEX "application_log_by_level" ON "application_log" USING btree ("level","seq");--> statement-breakpoint
CREATE INDEX "application_log_by_port_level" ON "application_log" USING btree ("port_id","level","seq");--> statement-breakpoint
CREATE INDEX "application_log_by_time" ON "application_log" USING btree ("at");--> statement-breakpoint
CREATE INDEX "transaction_log_by_port" ON "transaction_log" USING btree ("port_id","seq");--> statement-breakpoint
CREATE INDEX "transaction_log_by_file" ON "transaction_log" USING btree ("file_id");--> statement-breakpoint
CREATE INDEX "transaction_log_by_time" ON "transaction_log" USING btree ("at");--> statement-breakpoint
CREATE INDEX "transaction_log_failures" ON "transaction_log" USING btree ("seq") WHERE result = 'failed';--> statement-breakpoint
CREATE INDEX "transaction_log_failures_by_port" ON "transaction_log" USING btree ("port_id","seq") WHERE result = 'failed';--> statement-breakpoint
CREATE INDEX "audit_log_by_port" ON "audit_log" USING btree ("port_id","seq");--> statement-breakpoint
CREATE INDEX "audit_log_by_time" ON "audit_log" USING btree ("at");--> statement-breakpoint
CREATE INDEX "cycles_by_port" ON "cycles" USING btree ("port_id","seq");--> statement-breakpoint
CREATE INDEX "backoff_periods_by_port" ON "backoff_periods" USING btree ("port_id","seq");--> statement-breakpoint
CREATE INDEX "sessions_by_user" ON "sessions" USING btree ("user_id");--> statement-breakpoint
CREATE INDEX "alert_outbox_by_channel" ON "alert_outbox" USING btree ("channel_seq","seq");