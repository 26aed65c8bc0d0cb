import { deadlineCountsOf } from '@/db/reports/deadlines';
import { outagesOf } from '@/db/reports/outages';
import { type ReportPort, reusedIds } from '@/db/reports/ports';
import { addTransfers, noTransfers, type Transfers, transfersOf } from '@/db/reports/transfers';
import type { Db } from '@/db/store/connection';
import type { ReportRow } from '@/lib/model/contract/reports';
import { percentileOf } from '@/lib/model/delays';
import { availabilityOf, lengthOf, overlapOf, type Span } from '@/lib/model/spans';

/** The ports that one row sums. */
export type Group = { portId: string | null; ports: ReportPort[] };

function lifeIn(period: Span, { createdAt, deletedAt }: ReportPort): Span {
  return overlapOf(period, { from: createdAt, until: deletedAt ?? period.until });
}

/** The log knows only a port's id. Where several ports have had one, each gets the files of its own time. */
async function transfersBySeq(db: Db, ports: ReportPort[], period: Span): Promise<Map<number, Transfers | undefined>> {
  const ids = ports.map(({ id }) => id);
  const reused = await reusedIds(db, ids);
  const byId = await transfersOf(db, [...new Set(ids)], period);
  const bySeq = new Map<number, Transfers | undefined>();
  for (const port of ports) {
    const found = reused.has(port.id) ? await transfersOf(db, [port.id], lifeIn(period, port)) : byId;
    bySeq.set(port.seq, found.get(port.id));
  }
  return bySeq;
}

export async function reportRows(db: Db, groups: Group[], period: Span): Promise<ReportRow[]> {
  const all = groups.flatMap(({ ports }) => ports);
  const seqs = all.map(({ seq }) => seq);
  const transfers = await transfersBySeq(db, all, period);
  const outages = await outagesOf(db, seqs, period);
  const deadlines = await deadlineCountsOf(db, seqs, period);

  return groups.map(({ portId, ports }) => {
    const total = (of: (seq: number) => number | undefined): number =>
      ports.reduce((sum, { seq }) => sum + (of(seq) ?? 0), 0);
    const moved = noTransfers();
    for (const { seq } of ports) addTransfers(moved, transfers.get(seq) ?? noTransfers());
    const downtimeMs = total((seq) => lengthOf(outages.get(seq)?.downtime ?? []));
    return {
      partner: ports[0]?.partner ?? '',
      portId,
      ports: ports.length,
      availability: availabilityOf(downtimeMs, lengthOf(ports.map((port) => lifeIn(period, port)))),
      downtimeSeconds: Math.round(downtimeMs / 1000),
      incidents: total((seq) => outages.get(seq)?.incidents),
      filesSent: moved.sent,
      filesReceived: moved.received,
      medianDelaySeconds: percentileOf(moved.delays, 0.5),
      p95DelaySeconds: percentileOf(moved.delays, 0.95),
      deadlinesMet: total((seq) => deadlines.get(seq)?.met),
      deadlinesMissed: total((seq) => deadlines.get(seq)?.missed),
    };
  });
}
