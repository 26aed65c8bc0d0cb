import { eq, type SQL, sql } from 'drizzle-orm';
import type { Row } from '../schema/tables';
import { type Db, param, prepared, type Tx } from '../store/connection';

// Under strict order no file passes one that is Unsent, or in Error and not set aside. As in order.ts, the subqueries
// are plain text, and each is written so that an index can serve it.

const isStrict = (portId: SQL): SQL =>
  sql`exists (select 1 from queue_rules where queue_rules.port_id = ${portId} and queue_rules.is_strict)`;

const firstInError = (portId: SQL, also = sql``): SQL => sql`(
  select failed.seq from files failed
  where failed.port_id = ${portId} and failed.status = 'error' and failed.direction = 'send' and not failed.is_set_aside
    ${also}
  order by failed.seq limit 1)`;

const firstUnsent = (portId: SQL): SQL => sql`(
  select waiting.seq from files waiting where waiting.port_id = ${portId} and waiting.status = 'unsent'
  order by waiting.seq limit 1)`;

const previousUnsent = sql`(
  select previous.seq from files previous
  where previous.port_id = files.port_id and previous.status = 'unsent' and previous.seq < files.seq
  order by previous.seq desc limit 1)`;

const ownPort = sql`files.port_id`;

/** For a row of `files`: the seq of the file directly ahead of it. Null on a port without strict order. */
export const aheadInStrictOrder = sql`(case when ${isStrict(ownPort)}
  then coalesce(${previousUnsent}, ${firstInError(ownPort, sql`and failed.seq < files.seq`)}) end)`;

/** The seq of the file that all the port's others wait for. Null on a port without strict order. */
export function strictHeadOf(portId: SQL): SQL<number | null> {
  return sql`(case when ${isStrict(portId)} then (
    select min(seq) from (select ${firstInError(portId)} as seq union all select ${firstUnsent(portId)}) as firsts) end)`;
}

const selectHead = prepared(({ q, t: { files } }) =>
  q
    .select()
    .from(files)
    .where(eq(files.seq, strictHeadOf(sql`${param('portId')}`))),
);

export async function findStrictHead(db: Db, portId: string): Promise<Row<'files'> | undefined> {
  return (await selectHead(db).execute({ portId }))[0];
}

export async function letOthersPass(tx: Tx, { seq, portId }: Row<'files'>): Promise<void> {
  const { files } = tx.t;
  await tx.q.update(files).set({ isSetAside: true }).where(eq(files.seq, seq));
  tx.touch('files', portId);
}
