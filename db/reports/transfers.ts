import { and, between, count, eq, gt, max, min, sql } from 'drizzle-orm';
import { type DelayCounts, roundedDelay } from '@/lib/model/delays';
import { readFact, writeFact } from '../facts';
import { type Period, spanOf } from '../scan';
import { bulkInsert } from '../store/bulk';
import { type Db, inList, param, prepared, type Tx } from '../store/connection';

// Each full block of the transaction log is added to its ports' running totals. Any period is then the difference of
// two totals, and the log's own rows in the part of a block at each end.

export type Transfers = { sent: number; received: number; delays: DelayCounts };
type ByPort = Map<string, Transfers>;

/** Stored totals end at multiples of this, so it cannot change. */
export const blockRows = 4000;

const summedKey = 'transfersSummedThrough';

export const noTransfers = (): Transfers => ({ sent: 0, received: 0, delays: {} });

export function addTransfers(sum: Transfers, { sent, received, delays }: Transfers, sign = 1): void {
  sum.sent += sign * sent;
  sum.received += sign * received;
  for (const seconds in delays) sum.delays[seconds] = (sum.delays[seconds] ?? 0) + sign * (delays[seconds] as number);
}

function entryOf(byPort: ByPort, portId: string): Transfers {
  const entry = byPort.get(portId) ?? noTransfers();
  byPort.set(portId, entry);
  return entry;
}

/** Adds the files that these rows of the log moved, and answers with the time of the last. */
async function addLogRows(db: Db, byPort: ByPort, first: number, last: number, portIds?: string[]): Promise<number> {
  const { transactionLog: log, files } = db.t;
  // Null for a file whose record has been deleted.
  const seconds = sql<number | null>`(${log.at} - ${files.createdAt} + 500) / 1000`;
  const rows = await db.q
    .select({ portId: log.portId, direction: log.direction, seconds, moved: count(), at: max(log.at) })
    .from(log)
    .leftJoin(files, and(eq(files.id, log.fileId), sql`${log.direction} = 'send'`))
    .where(
      and(
        between(log.seq, first, last),
        sql`${log.result} = 'success'`,
        portIds && inList(db, log.portId, JSON.stringify(portIds), 'text'),
      ),
    )
    .groupBy(log.portId, log.direction, seconds);
  let latest = 0;
  for (const { portId, direction, seconds, moved, at } of rows) {
    const delays = seconds === null ? {} : { [roundedDelay(Number(seconds))]: moved };
    const [sent, received] = direction === 'send' ? [moved, 0] : [0, moved];
    addTransfers(entryOf(byPort, portId), { sent, received, delays });
    latest = Math.max(latest, Number(at));
  }
  return latest;
}

const selectTotals = prepared((db) => {
  const { portId, seq, sent, received, delays } = db.t.transferTotals;
  const ids =
    db.dialect === 'sqlite' ? sql`json_each(${param('ids')})` : sql`json_array_elements_text(${param('ids')}::json)`;
  return db.q
    .select({ portId, sent, received, delays })
    .from(db.t.transferTotals)
    .where(
      sql`${seq} in (select (
        select latest.seq from ${db.t.transferTotals} as latest
        where latest.port_id = ids.value and latest.through_seq <= ${param('through')}
        order by latest.through_seq desc limit 1
      ) from ${ids} as ids)`,
    );
});

async function addTotals(db: Db, byPort: ByPort, portIds: string[], through: number, sign: 1 | -1): Promise<void> {
  for (const totals of await selectTotals(db).execute({ ids: JSON.stringify(portIds), through }))
    addTransfers(entryOf(byPort, totals.portId), totals, sign);
}

async function summedThrough(db: Db): Promise<number> {
  return (await readFact<number>(db, summedKey)) ?? 0;
}

/** What each port moved in the period. One that moved nothing may be missing. */
export async function transfersOf(db: Db, portIds: string[], period: Required<Period>): Promise<ByPort> {
  const log = db.t.transactionLog;
  const { first, last } = await spanOf(db, log, log.at, period);
  const summed = {
    after: Math.ceil((first - 1) / blockRows) * blockRows,
    through: Math.min(last - (last % blockRows), await summedThrough(db)),
  };
  const byPort: ByPort = new Map();
  if (summed.after < summed.through) {
    await addLogRows(db, byPort, first, summed.after, portIds);
    await addTotals(db, byPort, portIds, summed.through, 1);
    await addTotals(db, byPort, portIds, summed.after, -1);
    await addLogRows(db, byPort, summed.through + 1, last, portIds);
  } else await addLogRows(db, byPort, first, last, portIds);
  return byPort;
}

/** The end of the first block that is full and not yet summed, if there is one. */
export async function nextFullBlock(db: Db): Promise<number | null> {
  const log = db.t.transactionLog;
  const [next] = await db.q
    .select({ seq: min(log.seq) })
    .from(log)
    .where(gt(log.seq, await summedThrough(db)));
  if (!next?.seq) return null;
  const [newest] = await db.q.select({ seq: max(log.seq) }).from(log);
  const end = Math.ceil(next.seq / blockRows) * blockRows;
  return end <= Number(newest?.seq) ? end : null;
}

const insertTotals = bulkInsert('transferTotals', ['portId', 'throughSeq', 'at', 'sent', 'received', 'delays']);

export async function sumNextBlock(tx: Tx): Promise<void> {
  const throughSeq = await nextFullBlock(tx);
  if (throughSeq === null) return;
  const byPort: ByPort = new Map();
  const at = await addLogRows(tx, byPort, throughSeq - blockRows + 1, throughSeq);
  await addTotals(tx, byPort, [...byPort.keys()], throughSeq, 1);
  await insertTotals(
    tx,
    [...byPort].map(([portId, totals]) => ({ portId, throughSeq, at, ...totals })),
  );
  await writeFact(tx, summedKey, throughSeq);
}
