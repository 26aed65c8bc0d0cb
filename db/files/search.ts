import { setImmediate as nextTurn } from 'node:timers/promises';
import { and, desc, gt, gte, lt, or, type SQL } from 'drizzle-orm';
import type { FileRow } from '../queue/enqueue';
import { alongIndex, hasKeys, type Page, type PageRequest, pageFrom, type Scan, scan, unindexed } from '../scan';
import { type Db, fixedLimit, searchKeyOf } from '../store/connection';
import { type FileFilter, type FilePlan, isAmong, planOf, seqsWhere } from './filter';

/** `part` counts the parts of a search that are done, and `before` is how far the next has come. */
export type Place = { before: number; part: number };

/** If more names than this start with the text, it is quicker to meet the newest in slices than to sort them all. */
const mostByPrefix = 5000;
/** If the port and status leave no more files than this, it is quicker to try each of them. */
const fewFiles = 500;

const pastPrefix = (key: string): string => `${key}\u{10ffff}`;

async function pageAmong(
  db: Db,
  seqs: number[],
  plan: FilePlan,
  { before = Infinity, limit }: PageRequest,
): Promise<Page<FileRow>> {
  const { files } = db.t;
  const rows = await db.q
    .select()
    .from(files)
    .where(
      isAmong(
        db,
        seqs.filter((seq) => seq < before),
        plan,
        plan.isNamed,
      ),
    )
    .orderBy(desc(files.seq))
    .limit(fixedLimit(limit + 1));
  return pageFrom(rows, limit);
}

function pageOfPlan(db: Db, plan: FilePlan, page: PageRequest, also?: SQL): Promise<Page<FileRow>> {
  const { span, keys, isNamed, seqs } = plan;
  return seqs ? pageAmong(db, seqs, plan, page) : scan(db, db.t.files, { ...page, span, keys, tried: [isNamed, also] });
}

/** Strictly newest first. A search looks at one slice of the files, so its page may be short. */
export async function scanFiles(db: Db, filter: FileFilter, page: PageRequest): Promise<Page<FileRow>> {
  return pageOfPlan(db, await planOf(db, filter), page);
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

function namedExactly(db: Db, { span, keys }: FilePlan, key: string, page: PageRequest): Promise<FileRow[]> {
  const others = hasKeys(keys);
  return fillFromSlices(db, page, { span, keys: [[db.t.files.nameKey, key]], tried: [others && unindexed(others)] });
}

async function leavesFewFiles(db: Db, { keys }: FilePlan): Promise<boolean> {
  const { files } = db.t;
  const { where, orderBy } = alongIndex(db, keys, files.seq, desc);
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

async function namedByPrefix(db: Db, plan: FilePlan, key: string, page: PageRequest): Promise<FileRow[]> {
  const { files } = db.t;
  const isLonger = and(gt(files.nameKey, key), lt(files.nameKey, pastPrefix(key))) as SQL;
  // The index of names holds hidden files too.
  const whole = db.unscoped ?? db;
  if ((await leavesFewFiles(whole, plan)) || (await beginsManyNames(whole, key)))
    return fillFromSlices(db, page, { span: plan.span, keys: plan.keys, tried: [unindexed(isLonger)] });
  return (await pageAmong(db, await seqsWhere(db, isLonger, mostByPrefix * 2), plan, page)).rows;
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
  const plan = await planOf(db, filter);
  if (!key || plan.seqs) {
    const { rows, before } = await pageOfPlan(db, plan, { before: place?.before, limit });
    return { rows, next: before === null ? null : { before, part: 0 } };
  }

  const rows: FileRow[] = [];
  const firstPart = Math.min(place?.part ?? 0, indexedParts.length);
  const beforeIn = (part: number): number | undefined => (part === firstPart ? place?.before : undefined);
  // One row more than fits tells where the next page begins.
  const endAt = (part: number, { seq }: FileRow) => ({ rows: rows.slice(0, limit), next: { before: seq + 1, part } });

  for (const [part, find] of indexedParts.entries()) {
    if (part < firstPart) continue;
    rows.push(...(await find(db, plan, key, { before: beforeIn(part), limit: limit + 1 - rows.length })));
    if (rows[limit]) return endAt(part, rows[limit]);
  }

  const part = indexedParts.length;
  const isNotYetGiven = unindexed(or(lt(files.nameKey, key), gte(files.nameKey, pastPrefix(key))) as SQL);
  const page = await pageOfPlan(db, plan, { before: beforeIn(part), limit: limit + 1 - rows.length }, isNotYetGiven);
  rows.push(...page.rows);
  if (rows[limit]) return endAt(part, rows[limit]);
  return { rows, next: page.before === null ? null : { before: page.before, part } };
}
