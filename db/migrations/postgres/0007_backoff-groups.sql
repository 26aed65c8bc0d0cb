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
WHERE "port_id" = "numbered"."port" AND "instance" = "numbered"."name";
