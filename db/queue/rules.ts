import { and, eq, isNull, sql } from 'drizzle-orm';
import type { Automation } from '@/lib/model/port';
import type { Row } from '../schema/tables';
import { bulkUpsert } from '../store/bulk';
import { type Db, param, prepared, type Tx } from '../store/connection';

const upsert = bulkUpsert('queueRules', ['portId', 'isStrict', 'contentDays', 'loweredAt'], 1);

const selectRules = prepared(({ q, t: { queueRules } }) =>
  q
    .select()
    .from(queueRules)
    .where(eq(queueRules.portId, param('portId'))),
);

async function rulesOf(db: Db, portId: string): Promise<Row<'queueRules'> | undefined> {
  return (await selectRules(db).execute({ portId }))[0];
}

/** Later files have already passed them, so they must not stop the queue when strict order begins. */
async function setErrorsAside({ q, t: { files } }: Tx, portId: string): Promise<void> {
  await q
    .update(files)
    .set({ isSetAside: true })
    .where(and(eq(files.portId, portId), eq(files.status, 'error'), eq(files.direction, 'send')));
}

export async function storeQueueRules(tx: Tx, portId: string, { order, contentDays }: Automation): Promise<void> {
  const before = await rulesOf(tx, portId);
  const isStrict = order === 'strict';
  if (isStrict && !before?.isStrict) await setErrorsAside(tx, portId);
  const isLowered = (contentDays ?? Infinity) < (before?.contentDays ?? Infinity);
  await upsert(tx, [{ portId, isStrict, contentDays, loweredAt: isLowered ? tx.now : (before?.loweredAt ?? 0) }]);
}

/** A deleted port's delivered files stay for a time, and so its shorter period must. */
export async function removeQueueRules({ q, t: { queueRules } }: Tx, portId: string): Promise<void> {
  const ofPort = eq(queueRules.portId, portId);
  await q.delete(queueRules).where(and(ofPort, isNull(queueRules.contentDays)));
  await q.update(queueRules).set({ isStrict: false, lastNumber: 0 }).where(ofPort);
}

const addNumbers = prepared(({ q, t: { queueRules } }) =>
  q
    .update(queueRules)
    .set({ lastNumber: sql`${queueRules.lastNumber} + ${param('count')}` })
    .where(eq(queueRules.portId, param('portId')))
    .returning({ lastNumber: queueRules.lastNumber }),
);

/** Takes the port's next `count` numbers for names, and answers with the first. */
export async function takeNumbers(tx: Tx, portId: string, count: number): Promise<number> {
  const [rules] = await addNumbers(tx).execute({ portId, count });
  return (rules?.lastNumber ?? count) - count + 1;
}

export async function nextNumber(db: Db, portId: string): Promise<number> {
  return ((await rulesOf(db, portId))?.lastNumber ?? 0) + 1;
}
