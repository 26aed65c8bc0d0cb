import { sql } from 'drizzle-orm';
import { hourMs } from '@/db/ports/counters';
import { dayMs } from '@/db/retention/expiries';
import type { Tx } from '@/db/store/connection';

const incidentsOfEachPort = 10;
const daysOfDeadlines = 30;

/** Makes the ports as old as their files, and gives each past incidents and deadline results. */
export async function seedIncidents({ q, t, now, execute }: Tx, days: number, cause: object) {
  const firstAt = now - days * dayMs;
  const gapMs = Math.floor((days * dayMs) / incidentsOfEachPort);
  const open = await q.delete(t.incidents).returning();
  await q.update(t.ports).set({ createdAt: sql.raw(String(firstAt - dayMs)) });
  for (let nth = 0; nth < incidentsOfEachPort; nth++) {
    const startedAt = `${firstAt + nth * gapMs} + seq * 7919000 % ${Math.floor(gapMs / 2)}`;
    const endedAt = `${startedAt} + ${2 * hourMs}`;
    await execute(
      `insert into incidents (port_id, port_seq, started_at, opened_at, ended_at, end_reason, failing, cause, paused_ms, paused_until)
        select id, seq, ${startedAt}, ${startedAt}, ${endedAt}, 'recovered', '[]', '${JSON.stringify(cause)}', ${hourMs}, ${endedAt}
        from ports order by 3`,
      [],
    );
  }
  for (let day = Math.min(days, daysOfDeadlines); day > 0; day--) {
    const dueAt = now - day * dayMs;
    await execute(
      `insert into deadline_results (port_id, port_seq, name, direction, mask, at_least, opens_at, warn_at, due_at, closes_at, state, is_warned, files, counted_through)
        select id, seq, 'Daily orders', 'send', '*.edi', 1, ${dueAt - dayMs}, ${dueAt - hourMs}, ${dueAt}, ${dueAt + dayMs},
          case when (seq + ${day}) % 20 = 0 then 'late' else 'met' end, false, 1, 0 from ports`,
      [],
    );
  }
  // Lists are in the order of the rows, so the open ones go last.
  while (open.length > 0)
    await q.insert(t.incidents).values(open.splice(0, 500).map(({ seq: _, ...incident }) => incident));
}
