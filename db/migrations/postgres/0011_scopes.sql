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
ALTER TABLE "users" ADD CONSTRAINT "users_ssoIdentity_unique" UNIQUE("sso_identity");