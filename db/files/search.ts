import { and, desc, eq, gte, lt, not, type SQL, sql } from 'drizzle-orm';
import { z } from 'zod';
import type { FileStatus } from '@/lib/model/contract/files';
import type { FileRow } from '../queue/enqueue';
import {
  contains,
  hasKeys,
  type Key,
  type Page,
  type PageRequest,
  type Period,
  pageFrom,
  type Span,
  scan,
  spanOf,
} from '../scan';
import { type Db, fixedLimit, inList, searchKeyOf } from '../store/connection';

export type FileFilter = Period & { portId?: string; status?: FileStatus; search?: string; ids?: string[] };

/**
 * `before` is how far the slices have come. `prefixBefore` is how far the older names that start with the text have
 * come, once that has begun, and 0 when all of them were given.
 */
export type Place = { before: number; prefixBefore?: number };

/** More names than this start with the text only if it is common, and then the slices find them soon enough. */
const mostByPrefix = 5000;

const fileIdSchema = z.uuid();

function keysOf({ t: { files } }: Db, { portId, status }: FileFilter): Key[] {
  return [
    [files.portId, portId],
    [files.status, status],
  ];
}

function startsWith({ t: { files } }: Db, key: string): SQL {
  return and(gte(files.nameKey, key), lt(files.nameKey, `${key}\u{10ffff}`)) as SQL;
}

/** Reads only by seq, so that no index of the filter can lead the plan astray. */
async function among(db: Db, seqs: number[], filter: FileFilter, span: Span, limit: number): Promise<Page<FileRow>> {
  const { files } = db.t;
  const isCandidate = inList(db, files.seq, JSON.stringify(seqs), 'integer');
  const rows = await db.q
    .select()
    .from(files)
    .where(and(isCandidate, sql`coalesce(${and(hasKeys(keysOf(db, filter)), span.isInside) ?? sql`true`}, false)`))
    .orderBy(desc(files.seq))
    .limit(fixedLimit(limit + 1));
  return pageFrom(rows, limit);
}

async function seqsWhere({ q, t: { files } }: Db, condition: SQL, limit: number): Promise<number[]> {
  const rows = await q.select({ seq: files.seq }).from(files).where(condition).limit(fixedLimit(limit));
  return rows.map(({ seq }) => seq);
}

/** Strictly newest first. A search looks at one slice of the files, so its page may be short. */
export async function scanFiles(db: Db, filter: FileFilter, page: PageRequest, also?: SQL): Promise<Page<FileRow>> {
  const { files } = db.t;
  const span = await spanOf(db, files, files.createdAt, filter);
  const key = searchKeyOf(filter.search ?? '');
  const isNamed = key ? contains(db, files.nameKey, key) : undefined;
  const isId = fileIdSchema.safeParse(key).success;
  const byId = isId ? await seqsWhere(db, eq(files.id, key), 1) : [];
  if (!filter.ids && byId.length === 0)
    return scan(db, files, { ...page, span, keys: keysOf(db, filter), tried: [isNamed, also] });

  const { ids } = filter;
  const chosen = ids ? await seqsWhere(db, inList(db, files.id, JSON.stringify(ids), 'text'), ids.length) : byId;
  const seqs = chosen.filter((seq) => seq < (page.before ?? Infinity) && (byId.length === 0 || byId.includes(seq)));
  const isInside = and(span.isInside, byId.length > 0 ? undefined : isNamed);
  return among(db, seqs, filter, { ...span, isInside }, page.limit);
}

/** Null if too many names start with the text. */
async function olderByPrefix(db: Db, filter: FileFilter, before: number, limit: number): Promise<Page<FileRow> | null> {
  const { files } = db.t;
  const isNamed = startsWith(db, searchKeyOf(filter.search ?? ''));
  const [oneTooMany] = await db.q
    .select({ seq: files.seq })
    .from(files)
    .where(isNamed)
    .orderBy(files.nameKey)
    .limit(fixedLimit(1))
    .offset(fixedLimit(mostByPrefix));
  if (oneTooMany) return null;
  const seqs = (await seqsWhere(db, isNamed, mostByPrefix * 2)).filter((seq) => seq < before);
  return among(db, seqs, filter, await spanOf(db, files, files.createdAt, filter), limit);
}

/**
 * A search gives the matches in the newest slice, then at once the older names that start with the text, however old,
 * and then, a slice at a time, those that only contain it. Each part is newest first.
 */
export async function searchFiles(
  db: Db,
  filter: FileFilter,
  place: Place | undefined,
  limit: number,
): Promise<{ rows: FileRow[]; next: Place | null }> {
  let rows: FileRow[] = [];
  let next = place;
  if (!next?.prefixBefore) {
    const prefixBefore = next?.prefixBefore;
    const notYetGiven = prefixBefore === 0 ? not(startsWith(db, searchKeyOf(filter.search ?? ''))) : undefined;
    const page = await scanFiles(db, filter, { before: next?.before, limit }, notYetGiven);
    if (page.before === null) return { rows: page.rows, next: null };
    rows = page.rows;
    next = { before: page.before, prefixBefore };
    if (rows.length === limit || prefixBefore === 0) return { rows, next };
  }
  const older = await olderByPrefix(db, filter, next.prefixBefore ?? next.before, limit - rows.length);
  if (!older) return { rows, next: { before: next.before } };
  return { rows: [...rows, ...older.rows], next: { before: next.before, prefixBefore: older.before ?? 0 } };
}
