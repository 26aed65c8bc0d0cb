ALTER TABLE "ports" ADD COLUMN "missing_settings" text;--> statement-breakpoint
ALTER TABLE "tokens" ADD COLUMN "user_id" text COLLATE "C";--> statement-breakpoint
ALTER TABLE "alert_channels" ADD COLUMN "revision" bigint DEFAULT 1 NOT NULL;--> statement-breakpoint
-- A token's audit row was written in the same commit, and names who made it.
UPDATE "tokens" SET "user_id" = (
	SELECT min("users"."id") FROM "audit_log"
	JOIN "users" ON "audit_log"."by" = '{"kind":"user","name":"' || "users"."email" || '"}'
	WHERE "audit_log"."at" = "tokens"."created_at" AND "audit_log"."action" = 'token-created' AND "users"."created_at" <= "tokens"."created_at"
	HAVING count(DISTINCT "users"."id") = 1
);
