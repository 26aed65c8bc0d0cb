import { eq, sql } from 'drizzle-orm';
import type { Automation } from '@/lib/model/port';
import { bulkUpsert } from '../store/bulk';
import { param, prepared, type Tx } from '../store/connection';

const upsert = bulkUpsert('queueRules', ['portId', 'isStrict', 'contentDays'], 1);

export async function storeQueueRules(tx: Tx, portId: string, { order, contentDays }: Automation): Promise<void> {
  await upsert(tx, [{ portId, isStrict: order === 'strict', contentDays }]);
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
