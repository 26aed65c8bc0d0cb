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
CREATE INDEX "ports_incomplete" ON "ports" USING btree ("id") WHERE missing_settings is not null;