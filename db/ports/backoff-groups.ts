import { desc, eq } from 'drizzle-orm';
import type { Cause } from '@/lib/model/cause';
import type { Db } from '../store/connection';
import { readFilterContext, standingsOf } from './find';

export type PortInBackoff = { id: string; seq: number; host: string; unsent: number; cause: Cause };

/** Newest first. A port comes once for each instance that has it in backoff. */
export async function portsInBackoff(db: Db, now: number): Promise<PortInBackoff[]> {
  const { standings, portStates } = db.t;
  const { portId: id, portSeq: seq, host, standing } = standings;
  const rows = await db.q
    .select({ id, seq, host, standing, unsent: portStates.unsent })
    .from(standings)
    .innerJoin(portStates, eq(portStates.portId, id))
    .where(standingsOf(db, 'paused', await readFilterContext(db, now)))
    .orderBy(desc(seq));
  return rows.flatMap(({ standing: { backoff }, ...port }) => (backoff ? { ...port, cause: backoff.cause } : []));
}
