import { and, asc, desc, eq, gt, inArray, lte, max, min, notInArray, type SQL, sql } from 'drizzle-orm';
import type { PayloadDisk } from '../payloads/disk';
import { type Content, contentOf } from '../payloads/rows';
import { alongIndex } from '../scan';
import type { Row } from '../schema/tables';
import { type Db, fixedLimit, inList, param, prepared } from '../store/connection';
import { earlierUnsent, waitsFor } from './order';
import { strictHeadOf } from './strict-order';
import { unsentOn } from './timing';

export const duePageSize = 512;

const dueColumns = ({ files }: Db['t']) => ({
  seq: files.seq,
  id: files.id,
  name: files.name,
  originalName: files.originalName,
  size: files.size,
  sha256: files.sha256,
  originKind: files.originKind,
  cause: files.cause,
  failedTries: files.failedTries,
  refusals: files.refusals,
  attempts: files.attempts,
  isSuspect: files.isSuspect,
  largestSentSince: files.largestSentSince,
  blockedSince: files.blockedSince,
  mayHaveLanded: files.mayHaveLanded,
});

/** `waitsFor` and `earlierUnsent` are as they were when the file was read. */
export type DueFile = Pick<Row<'files'>, keyof ReturnType<typeof dueColumns>> &
  Record<'waitsFor' | 'earlierUnsent', number | null>;

/** Automation takes plain files and then suspect ones, when they are due. A manual run takes any, in one pass. */
export type Pass = 'plain' | 'suspect' | 'any';

/** A cycle's files: those that were there and due when it began, and that it has not reached yet. */
export type Remainder = { portId: string; pass: Pass; now: number; afterSeq: number; throughSeq: number };

const isFirstInLine = sql`${waitsFor} is null`;

/** Under strict order only the head can be first in line, so the rest of a long queue need not be read. */
function isUpToHead({ files }: Db['t']): SQL {
  const head = strictHeadOf(sql`${param('portId')}`);
  return sql`${files.seq} <= coalesce(${head}, ${sql.raw(String(Number.MAX_SAFE_INTEGER))})`;
}

function selectDue({ q, t }: Db) {
  return q.select({ ...dueColumns(t), waitsFor, earlierUnsent }).from(t.files);
}

function isDue({ files }: Db['t']): SQL {
  return sql`${files.dueAt} <= ${param('now')} and coalesce(${files.retryAt}, 0) <= ${param('now')}`;
}

/** The port's Unsent files, oldest first. */
function queueOf(db: Db): { where: SQL | undefined; orderBy: SQL[] } {
  const { files } = db.t;
  return alongIndex(
    db,
    [
      [files.portId, param('portId')],
      [files.status, sql`'unsent'`],
    ],
    files.seq,
    asc,
  );
}

function inRemainder(db: Db, pass: Pass): SQL | undefined {
  const { t } = db;
  const { files } = t;
  const inPass = {
    plain: sql`not ${files.isSuspect} and ${isDue(t)}`,
    suspect: sql`${files.isSuspect} and ${isDue(t)}`,
    any: undefined,
  };
  return and(queueOf(db).where, gt(files.seq, param('afterSeq')), lte(files.seq, param('throughSeq')), inPass[pass]);
}

const pageOfPass = (pass: Pass) =>
  prepared((db) =>
    selectDue(db)
      .where(inRemainder(db, pass))
      .orderBy(...queueOf(db).orderBy)
      .limit(fixedLimit(duePageSize)),
  );

const pages = { plain: pageOfPass('plain'), suspect: pageOfPass('suspect'), any: pageOfPass('any') };

export function duePage(db: Db, remainder: Remainder): Promise<DueFile[]> {
  return pages[remainder.pass](db).execute(remainder);
}

const selectLastSeq = prepared(({ q, t }) => q.select({ seq: max(t.files.seq) }).from(t.files));

export async function lastFileSeq(db: Db): Promise<number> {
  return (await selectLastSeq(db).execute())[0]?.seq ?? 0;
}

export async function chosenFiles(db: Db, seqs: number[]): Promise<DueFile[]> {
  // Whether each is still Unsent is checked as it starts.
  return selectDue(db).where(inArray(db.t.files.seq, seqs)).orderBy(asc(db.t.files.seq));
}

/** Up to `count` files that have been tried least, taken in turn from the end of the queue and from its start. */
export async function leastTried(
  db: Db,
  remainder: Remainder,
  exceptSeqs: number[],
  count: number,
): Promise<DueFile[]> {
  const { files } = db.t;
  const candidates = and(inRemainder(db, remainder.pass), isFirstInLine, notInArray(files.seq, exceptSeqs));

  async function fromBothEnds(filter: SQL | undefined, ...order: SQL[]): Promise<DueFile[]> {
    const from = (end: SQL) =>
      selectDue(db)
        .where(and(candidates, filter))
        .orderBy(...order, end)
        .limit(count)
        .prepare()
        .execute(remainder);
    const [newest, oldest] = [await from(desc(files.seq)), await from(asc(files.seq))];
    const inTurn = new Map(
      newest.flatMap((file, index) => [file, oldest[index] ?? file]).map((file) => [file.seq, file]),
    );
    return [...inTurn.values()].sort((a, b) => a.failedTries - b.failedTries).slice(0, count);
  }

  // A long queue is mostly untried, and finding those files needs no sort.
  const untried = await fromBothEnds(eq(files.failedTries, 0));
  return untried.length === count ? untried : fromBothEnds(undefined, asc(files.failedTries));
}

const anyDueWhere = (filter: (t: Db['t']) => SQL | undefined) =>
  prepared((db) =>
    db.q
      .select({ seq: db.t.files.seq })
      .from(db.t.files)
      .where(and(queueOf(db).where, isDue(db.t), filter(db.t), isUpToHead(db.t), isFirstInLine))
      .orderBy(...queueOf(db).orderBy)
      .limit(fixedLimit(1)),
  );

const selectAnyDue = anyDueWhere(() => undefined);
const selectAnyUntried = anyDueWhere(({ files }) => sql`${files.failedTries} = 0`);

const selectNextDue = prepared(({ q, t }) => {
  const { dueAt, retryAt } = t.files;
  return q
    .select({ at: min(sql`case when ${retryAt} > ${dueAt} then ${retryAt} else ${dueAt} end`).mapWith(Number) })
    .from(t.files)
    .where(and(unsentOn(t, param('portId')), isUpToHead(t), isFirstInLine));
});

/** When the port next has a file that may go: 0 if it has one now, null if it has none. */
export async function nextDueAt(db: Db, portId: string, now: number): Promise<number | null> {
  if ((await selectAnyDue(db).execute({ portId, now })).length > 0) return 0;
  return (await selectNextDue(db).execute({ portId }))[0]?.at ?? null;
}

export async function hasUntriedFileDue(db: Db, portId: string, now: number): Promise<boolean> {
  return (await selectAnyUntried(db).execute({ portId, now })).length > 0;
}

const selectContents = prepared((db) => {
  const { files, payloads } = db.t;
  return db.q
    .select({ seq: files.seq, status: files.status, bytes: payloads.bytes, diskName: payloads.diskName, waitsFor })
    .from(files)
    .leftJoin(payloads, eq(payloads.seq, files.payloadSeq))
    .where(inList(db, files.seq, param('seqs'), 'integer'));
});

/** The contents of those files that are still Unsent and behind no other. Null where they have been lost. */
export async function sendableContents(
  db: Db,
  disk: PayloadDisk,
  seqs: number[],
): Promise<Map<number, Content | null>> {
  const found = seqs.length > 0 ? await selectContents(db).execute({ seqs: JSON.stringify(seqs) }) : [];
  const sendable = found.filter((row) => row.status === 'unsent' && row.waitsFor === null);
  return new Map(sendable.map((row) => [row.seq, contentOf(disk, row)]));
}

const selectStatuses = prepared((db) => {
  const { files } = db.t;
  return db.q
    .select({ id: files.id, status: files.status })
    .from(files)
    .where(inList(db, files.id, param('ids'), 'text'));
});

export async function unsentAmong(db: Db, ids: string[]): Promise<Set<string>> {
  const found = ids.length > 0 ? await selectStatuses(db).execute({ ids: JSON.stringify(ids) }) : [];
  return new Set(found.filter(({ status }) => status === 'unsent').map(({ id }) => id));
}
