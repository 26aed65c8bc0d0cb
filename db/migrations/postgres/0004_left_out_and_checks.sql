ALTER TABLE "port_states" ADD COLUMN "left_out" text;--> statement-breakpoint
ALTER TABLE "port_states" ADD COLUMN "mounts" text;--> statement-breakpoint
ALTER TABLE "files" ADD COLUMN "unchecked" text;