import { and, eq, gte, isNull, sql } from 'drizzle-orm';
import type { Values } from '@/lib/model/problem';
import { hourMs } from '../ports/counters';
import { appendAudit } from '../records/append';
import { unindexed } from '../scan';
import type { Tx } from '../store/connection';

/**
 * Failures with the same action and `key` share an audit row for an hour. It counts them and has the details of the
 * last, so a guesser adds a row an hour however fast they guess. No part of `key` may be free for them to choose.
 */
export async function countFailedLogin(tx: Tx, action: string, key: Values, last: Values): Promise<void> {
  const { auditLog } = tx.t;
  const isFailure = and(isNull(auditLog.portId), eq(auditLog.action, action)) ?? sql`false`;
  const rows = await tx.q
    .select({ seq: auditLog.seq, details: auditLog.details })
    .from(auditLog)
    .where(and(gte(auditLog.at, tx.now - hourMs + 1), unindexed(isFailure)));
  const row = rows.find(({ details }) => Object.entries(key).every(([name, value]) => details[name] === value));
  const details = { ...key, ...last, count: Number(row?.details.count ?? 0) + 1, lastAt: tx.now };
  if (!row) return appendAudit(tx, { kind: 'visitor', name: '' }, action, null, details);
  await tx.q.update(auditLog).set({ details }).where(eq(auditLog.seq, row.seq));
  tx.touch('logs');
}
