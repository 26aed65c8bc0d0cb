import { and, eq, gte, lte, not, or, type SQL, sql } from 'drizzle-orm';
import * as z from 'zod';
import type { FileMatch, FileStatus } from '@/lib/model/contract/files';
import { hasKeys, type Key, type Period, type Span, spanOf, unindexed } from '../scan';
import { isDeliveredLate, lateDeliveryMs } from '../schema/files';
import { type Db, fixedLimit, inList, searchKeyOf } from '../store/connection';
import { containsAll, portIdContains, termsOf } from '../text-match';
import { isUnrouted } from './unrouted';

export type FileFilter = Period & {
  portId?: string;
  portPart?: string;
  status?: FileStatus;
  unrouted?: boolean;
  search?: string;
  match: FileMatch;
  ids?: string[];
  exceptIds?: string[];
  createdUntil?: number;
};

/** A filter as a scan takes it. `seqs` is set when the filter names its files. */
export type FilePlan = { span: Span; keys: Key[]; isNamed: SQL | undefined; seqs?: number[] };

const fileIdSchema = z.uuid();

export async function seqsWhere({ q, t: { files } }: Db, condition: SQL, limit: number): Promise<number[]> {
  const rows = await q.select({ seq: files.seq }).from(files).where(condition).limit(fixedLimit(limit));
  return rows.map(({ seq }) => seq);
}

/** Those of these files that have the plan's keys and lie in its span. */
export function isAmong(db: Db, seqs: number[], { keys, span }: FilePlan, also?: SQL): SQL | undefined {
  const isCandidate = inList(db, db.t.files.seq, JSON.stringify(seqs), 'integer');
  return and(isCandidate, unindexed(and(hasKeys(keys), span.isInside, also) ?? sql`true`));
}

async function periodSpan(db: Db, { from, until, createdUntil, match }: FileFilter): Promise<Span> {
  const { files } = db.t;
  const latest = createdUntil === undefined ? until : Math.min(createdUntil, until ?? Infinity);
  if (from === undefined || match === 'strict') return spanOf(db, files, files.createdAt, { from, until: latest });

  const isDelivered = and(
    gte(files.deliveredAt, from),
    until === undefined ? undefined : lte(files.deliveredAt, until),
  ) as SQL;
  const recent = await spanOf(db, files, files.createdAt, { from: from - lateDeliveryMs, until: latest });
  // The sum keeps the plan on the index of late deliveries.
  const [late] = await db.q
    .select({ seq: sql`min(${files.seq} + 0)`.mapWith(Number) })
    .from(files)
    .where(and(isDeliveredLate, isDelivered));
  const first = Math.min(recent.first, late?.seq ?? Infinity);
  const isInside = and(
    or(gte(files.createdAt, from), isDelivered),
    latest === undefined ? undefined : lte(files.createdAt, latest),
  ) as SQL;
  return { first, last: recent.last, isInside: unindexed(isInside), isSparse: first < recent.first };
}

export async function planOf(db: Db, filter: FileFilter): Promise<FilePlan> {
  const { files } = db.t;
  const { portId, portPart, status, unrouted, search = '', match, ids, exceptIds } = filter;
  const hasId = (list: string[]): SQL => inList(db, files.id, JSON.stringify(list), 'text');
  const period = await periodSpan(db, filter);
  const isInside = and(
    period.isInside,
    unrouted === undefined ? undefined : unrouted ? isUnrouted(db.t) : not(isUnrouted(db.t)),
    portIdContains(db, files.portId, portPart),
    exceptIds?.length ? not(hasId(exceptIds)) : undefined,
  );
  const span = { ...period, isInside, isSparse: period.isSparse || Boolean(portPart) };
  const keys: Key[] = [
    [files.portId, portId],
    [files.status, status],
  ];

  const key = searchKeyOf(search);
  const chosen = ids && (await seqsWhere(db, hasId(ids), ids.length));
  const byId = fileIdSchema.safeParse(key).success ? await seqsWhere(db, eq(files.id, key), 1) : [];
  if (byId.length > 0)
    return { span, keys, isNamed: undefined, seqs: byId.filter((seq) => chosen?.includes(seq) ?? true) };
  const terms = match === 'strict' && key ? [key] : termsOf(search);
  return { span, keys, isNamed: containsAll(db, files.nameKey, terms), seqs: chosen };
}
