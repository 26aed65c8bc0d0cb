import { and, eq, gt, gte, lt } from 'drizzle-orm';
import type { Hold } from '@/lib/model/port';
import type { Span } from '@/lib/model/spans';
import { type Db, inList, param, prepared, type Tx } from '../store/connection';

const selectHolds = prepared((db) => {
  const { portSeq, startsAt, endsAt } = db.t.holdPeriods;
  return db.q
    .select({ portSeq, from: startsAt, until: endsAt })
    .from(db.t.holdPeriods)
    .where(and(inList(db, portSeq, param('seqs'), 'integer'), gt(endsAt, param('from')), lt(startsAt, param('until'))));
});

/** Ends the port's last hold now, or forgets it if it had not begun, and adds the new one if there is one. */
export async function recordHold(
  { q, t: { holdPeriods }, now }: Tx,
  portSeq: number,
  hold: Hold | null,
): Promise<void> {
  const isUnfinished = and(eq(holdPeriods.portSeq, portSeq), gt(holdPeriods.endsAt, now));
  await q.delete(holdPeriods).where(and(isUnfinished, gte(holdPeriods.startsAt, now)));
  await q.update(holdPeriods).set({ endsAt: now }).where(isUnfinished);
  if (hold) await q.insert(holdPeriods).values({ portSeq, startsAt: hold.from, endsAt: hold.until });
}

/** The holds that overlap the span, by their port's seq. */
export async function holdsOf(db: Db, portSeqs: number[], { from, until }: Span): Promise<Map<number, Span[]>> {
  const holds = new Map<number, Span[]>();
  for (const { portSeq, ...span } of await selectHolds(db).execute({ seqs: JSON.stringify(portSeqs), from, until }))
    holds.set(portSeq, [...(holds.get(portSeq) ?? []), span]);
  return holds;
}
