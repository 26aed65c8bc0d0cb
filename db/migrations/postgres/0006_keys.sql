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
CREATE INDEX "key_uses_by_key" ON "key_uses" USING btree ("key_id");