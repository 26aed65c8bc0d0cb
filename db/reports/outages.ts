import { and, gte, isNull, lte, or } from 'drizzle-orm';
import { overlapOf, type Span, spanWithout } from '@/lib/model/spans';
import { holdsOf } from '../incidents/holds';
import { type Db, inList, param, prepared } from '../store/connection';

/** `downtime` is the time of the incidents that was not on hold. */
export type Outages = { incidents: number; downtime: Span[] };

const selectSpans = prepared((db) => {
  const { portSeq, startedAt, endedAt } = db.t.incidents;
  return db.q
    .select({ portSeq, startedAt, endedAt })
    .from(db.t.incidents)
    .where(
      and(
        inList(db, portSeq, param('seqs'), 'integer'),
        lte(startedAt, param('until')),
        or(isNull(endedAt), gte(endedAt, param('from'))),
      ),
    );
});

/** By port seq, and cut to the period. A port without an incident in it is missing. */
export async function outagesOf(db: Db, portSeqs: number[], period: Span): Promise<Map<number, Outages>> {
  const holds = await holdsOf(db, portSeqs, period);
  const byPort = new Map<number, Outages>();
  for (const { portSeq, startedAt, endedAt } of await selectSpans(db).execute({
    seqs: JSON.stringify(portSeqs),
    ...period,
  })) {
    const outages = byPort.get(portSeq) ?? { incidents: 0, downtime: [] };
    byPort.set(portSeq, outages);
    const span = overlapOf(period, { from: startedAt, until: endedAt ?? period.until });
    outages.incidents += 1;
    outages.downtime.push(...spanWithout(span, holds.get(portSeq) ?? []));
  }
  return byPort;
}
