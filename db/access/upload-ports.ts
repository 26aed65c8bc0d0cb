import { and, desc, eq, or, sql } from 'drizzle-orm';
import { seqsBelow } from '../scan';
import type { Db } from '../store/connection';

export function portsTakingUploads(
  { q, t: { ports } }: Db,
  limit: number,
  beforeSeq?: number,
): Promise<{ seq: number; id: string }[]> {
  return q
    .select({ seq: ports.seq, id: ports.id })
    .from(ports)
    .where(and(or(eq(ports.canSend, true), sql`${ports.type} = 'inbox'`), seqsBelow(ports.seq, beforeSeq)))
    .orderBy(desc(ports.seq))
    .limit(limit);
}
