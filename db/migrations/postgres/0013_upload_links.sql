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
CREATE INDEX "upload_links_by_port" ON "upload_links" USING btree ("port_id","seq");