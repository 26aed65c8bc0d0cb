DROP INDEX "ports_by_forward";--> statement-breakpoint
ALTER TABLE "ports" DROP COLUMN "forward_to";