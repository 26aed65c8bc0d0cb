import { setImmediate as nextTurn } from 'node:timers/promises';
import { and, desc, eq, gt, gte, lt, or, type SQL, sql } from 'drizzle-orm';
import { z } from 'zod';
import type { FileStatus } from '@/lib/model/contract/files';
import type { FileRow } from '../queue/enqueue';
import {
  alongIndex,
  contains,
  hasKeys,
  type Key,
  type Page,
  type PageRequest,
  type Period,
  pageFrom,
  type Scan,
  type Span,
  scan,
  spanOf,
} from '../scan';
import { type Db, fixedLimit, inList, searchKeyOf } from '../store/connection';

export type FileFilter = Period & { portId?: string; status?: FileStatus; search?: string; ids?: string[] };

/** `part` counts the parts of a search that are done, and `before` is how far the next has come. */
export type Place = { before: number; part: number };

/** If more names than this start with the text, it is quicker to meet the newest in slices than to sort them all. */
const mostByPrefix = 5000;
/** If the port and status leave no more files than this, it is quicker to try each of them. */
const fewFiles = 500;

const fileIdSchema = z.uuid();

function keysOf({ t: { files } }: Db, { portId, status }: FileFilter): Key[] {
  return [
    [files.portId, portId],
    [files.status, status],
  ];
}

const pastPrefix = (key: string): string => `${key}\u{10ffff}`;

/** Tried on each row, so that no index of its own can lead the plan astray. */
function unindexed(condition: SQL): SQL {
  return sql`coalesce(${condition}, false)`;
}

async function among(db: Db, seqs: number[], filter: FileFilter, span: Span, limit: number): Promise<Page<FileRow>> {
  const { files } = db.t;
  const isCandidate = inList(db, files.seq, JSON.stringify(seqs), 'integer');
  const rows = await db.q
    .select()
    .from(files)
    .where(and(isCandidate, unindexed(and(hasKeys(keysOf(db, filter)), span.isInside) ?? sql`true`)))
    .orderBy(desc(files.seq))
    .limit(fixedLimit(limit + 1));
  return pageFrom(rows, limit);
}

async function seqsWhere({ q, t: { files } }: Db, condition: SQL, limit: number): Promise<number[]> {
  const rows = await q.select({ seq: files.seq }).from(files).where(condition).limit(fixedLimit(limit));
  return rows.map(({ seq }) => seq);
}

async function seqsById(db: Db, key: string): Promise<number[]> {
  return fileIdSchema.safeParse(key).success ? seqsWhere(db, eq(db.t.files.id, key), 1) : [];
}

/** Strictly newest first. A search looks at one slice of the files, so its page may be short. */
export async function scanFiles(db: Db, filter: FileFilter, page: PageRequest, also?: SQL): Promise<Page<FileRow>> {
  const { files } = db.t;
  const span = await spanOf(db, files, files.createdAt, filter);
  const key = searchKeyOf(filter.search ?? '');
  const isNamed = key ? contains(db, files.nameKey, key) : undefined;
  const byId = await seqsById(db, key);
  if (!filter.ids && byId.length === 0)
    return scan(db, files, { ...page, span, keys: keysOf(db, filter), tried: [isNamed, also] });

  const { ids } = filter;
  const chosen = ids ? await seqsWhere(db, inList(db, files.id, JSON.stringify(ids), 'text'), ids.length) : byId;
  const seqs = chosen.filter((seq) => seq < (page.before ?? Infinity) && (byId.length === 0 || byId.includes(seq)));
  const isInside = and(span.isInside, byId.length > 0 ? undefined : isNamed);
  return among(db, seqs, filter, { ...span, isInside }, page.limit);
}

/** Goes through as many slices as it takes to fill the page, and lets other work run between them. */
async function fillFromSlices(db: Db, { before, limit }: PageRequest, slice: Omit<Scan, 'limit'>): Promise<FileRow[]> {
  const rows: FileRow[] = [];
  for (let next = before; ; await nextTurn()) {
    const page = await scan(db, db.t.files, { ...slice, before: next, limit: limit - rows.length });
    rows.push(...page.rows);
    if (page.before === null || rows.length === limit) return rows;
    next = page.before;
  }
}

async function namedExactly(
  db: Db,
  filter: FileFilter,
  key: string,
  span: Span,
  page: PageRequest,
): Promise<FileRow[]> {
  const keys = hasKeys(keysOf(db, filter));
  return fillFromSlices(db, page, { span, keys: [[db.t.files.nameKey, key]], tried: [keys && unindexed(keys)] });
}

async function leavesFewFiles(db: Db, filter: FileFilter): Promise<boolean> {
  const { files } = db.t;
  const { where, orderBy } = alongIndex(db, keysOf(db, filter), files.seq, desc);
  if (!where) return false;
  const [oneTooMany] = await db.q
    .select({ seq: files.seq })
    .from(files)
    .where(where)
    .orderBy(...orderBy)
    .limit(fixedLimit(1))
    .offset(fixedLimit(fewFiles));
  return !oneTooMany;
}

async function beginsManyNames({ q, t: { files } }: Db, key: string): Promise<boolean> {
  // With both bounds, PostgreSQL would read and sort every match.
  const [oneTooMany] = await q
    .select({ nameKey: files.nameKey })
    .from(files)
    .where(gt(files.nameKey, key))
    .orderBy(files.nameKey)
    .limit(fixedLimit(1))
    .offset(fixedLimit(mostByPrefix));
  return oneTooMany?.nameKey.startsWith(key) ?? false;
}

async function namedByPrefix(
  db: Db,
  filter: FileFilter,
  key: string,
  span: Span,
  page: PageRequest,
): Promise<FileRow[]> {
  const { files } = db.t;
  const isLonger = and(gt(files.nameKey, key), lt(files.nameKey, pastPrefix(key))) as SQL;
  if ((await leavesFewFiles(db, filter)) || (await beginsManyNames(db, key)))
    return fillFromSlices(db, page, { span, keys: keysOf(db, filter), tried: [unindexed(isLonger)] });
  const seqs = (await seqsWhere(db, isLonger, mostByPrefix * 2)).filter((seq) => seq < (page.before ?? Infinity));
  return (await among(db, seqs, filter, span, page.limit)).rows;
}

const indexedParts = [namedExactly, namedByPrefix];

/**
 * A search gives the files of exactly that name, then those whose name starts with the text, however old, and then, a
 * slice at a time, those that only contain it. Each part is newest first.
 */
export async function searchFiles(
  db: Db,
  filter: FileFilter,
  place: Place | undefined,
  limit: number,
): Promise<{ rows: FileRow[]; next: Place | null }> {
  const { files } = db.t;
  const key = searchKeyOf(filter.search ?? '');
  if (!key || filter.ids || (await seqsById(db, key)).length > 0) {
    const { rows, before } = await scanFiles(db, filter, { before: place?.before, limit });
    return { rows, next: before === null ? null : { before, part: 0 } };
  }

  const span = await spanOf(db, files, files.createdAt, filter);
  const rows: FileRow[] = [];
  const firstPart = Math.min(place?.part ?? 0, indexedParts.length);
  const beforeIn = (part: number): number | undefined => (part === firstPart ? place?.before : undefined);
  // One row more than fits tells where the next page begins.
  const endAt = (part: number, { seq }: FileRow) => ({ rows: rows.slice(0, limit), next: { before: seq + 1, part } });

  for (const [part, find] of indexedParts.entries()) {
    if (part < firstPart) continue;
    rows.push(...(await find(db, filter, key, span, { before: beforeIn(part), limit: limit + 1 - rows.length })));
    if (rows[limit]) return endAt(part, rows[limit]);
  }
  const part = indexedParts.length;
  const isNotYetGiven = unindexed(or(lt(files.nameKey, key), gte(files.nameKey, pastPrefix(key))) as SQL);
  const page = await scanFiles(db, filter, { before: beforeIn(part), limit: limit + 1 - rows.length }, isNotYetGiven);
  rows.push(...page.rows);
  if (rows[limit]) return endAt(part, rows[limit]);
  return { rows, next: page.before === null ? null : { before: page.before, part } };
}
