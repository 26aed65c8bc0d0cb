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
CREATE INDEX "ports_by_as2_names" ON "ports" USING btree ("as2_names") WHERE as2_names is not null;