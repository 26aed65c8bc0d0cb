import { and, isNotNull, type SQL, sql } from 'drizzle-orm';
import { refusalsBeforeOvertaking } from '@/lib/backoff/blame';
import { type Db, inList, param, prepared } from '../store/connection';
import { aheadInStrictOrder, strictHeadOf } from './strict-order';

// Which file must go before which. These are correlated subqueries on `files`, in plain text because Drizzle drops
// table names in a single table's select list. Each status is written out, so that its partial index can serve.

const markerSuffixes = ['.done', '.ok', '.rdy', '.trg', '.flg', '.ctl'];

const isMarker = (file: string): string =>
  `(${markerSuffixes.map((suffix) => `${file}.name_key like '%${suffix}'`).join(' or ')})`;

/** A marker's name without its suffix. */
const baseOf = (marker: string): string =>
  `(case ${markerSuffixes
    .map(
      (suffix) =>
        `when ${marker}.name_key like '%${suffix}' then substr(${marker}.name, 1, length(${marker}.name) - ${suffix.length})`,
    )
    .join(' ')} end)`;

/** A later file of the same name on the same port meets the condition. */
const hasLater = (file: string, condition: string): string => `(
  select 1 from files later
  where later.name_key = ${file}.name_key and later.seq > ${file}.seq and later.port_id || '' = ${file}.port_id
    and later.name = ${file}.name and later.direction = 'send' and ${condition}
  limit 1) is not null`;

/** An earlier file with this status that the marker stands for. One in Error counts only if it is the last of its name. */
function markedFile(marker: string, status: 'unsent' | 'error'): string {
  const base = baseOf(marker);
  const hasOneExtension = `substr(marked.name, length(${base}) + 2) not like '%.%'`;
  // The range of names is split around the marker's own, since there may be thousands of those.
  const names = [
    `marked.name = ${base}`,
    `marked.name > ${base} || '.' and marked.name < ${marker}.name and ${hasOneExtension}`,
    `marked.name > ${marker}.name and marked.name < ${base} || '/' and ${hasOneExtension}`,
  ];
  const isLast = status === 'error' ? `and not ${hasLater('marked', `later.seq < ${marker}.seq`)}` : '';
  const lookups = names.map(
    (name) => `(
      select marked.seq from files marked
      where marked.port_id = ${marker}.port_id and marked.status = '${status}' and ${name}
        and marked.seq + 0 < ${marker}.seq and marked.direction = 'send' ${isLast}
      order by marked.name, marked.seq limit 1)`,
  );
  return `coalesce(${lookups.join(', ')})`;
}

const earlierOfName = (condition: string): string => `(
  select earlier.seq from files earlier
  where earlier.port_id = files.port_id and earlier.name = files.name and earlier.status = 'unsent'
    and earlier.seq < files.seq ${condition}
  order by earlier.seq desc limit 1)`;

const holdsItsPlace = `and earlier.refusals < ${refusalsBeforeOvertaking}`;

// A marker whose file is in Error lets the next marker of its name pass, or it would hold up every later day's.
const blocker = `(case when ${isMarker('files')}
  then coalesce(
    ${markedFile('files', 'error')},
    ${markedFile('files', 'unsent')},
    ${earlierOfName(`${holdsItsPlace} and ${markedFile('earlier', 'error')} is null`)})
  else ${earlierOfName(holdsItsPlace)} end)`;

/** The seq of a file that must go first: the one ahead in strict order, one of its name, or the one that it marks. */
export const waitsFor = sql<number | null>`coalesce(${aheadInStrictOrder}, ${sql.raw(blocker)})`;

/** For a marker, the seq of the Unsent or Error file that it stands for. */
export const markedSeq = sql.raw(
  `(case when ${isMarker('files')} then coalesce(${markedFile('files', 'error')}, ${markedFile('files', 'unsent')}) end)`,
) as SQL<number | null>;

/** The seq of an earlier Unsent file of the same name, whether or not that must go first. */
export const earlierUnsent = sql.raw(earlierOfName('')) as SQL<number | null>;

const selectBlockers = prepared((db) => {
  const { files } = db.t;
  return db.q
    .select({ seq: files.seq, head: strictHeadOf(sql`files.port_id`), waitsFor })
    .from(files)
    .where(and(inList(db, files.seq, param('seqs'), 'integer'), isNotNull(waitsFor)));
});

/** For those of the Unsent files that wait for another, its seq. Under strict order it is the one that all wait for. */
export async function blockersOf(db: Db, seqs: number[]): Promise<Map<number, number>> {
  const rows = seqs.length > 0 ? await selectBlockers(db).execute({ seqs: JSON.stringify(seqs) }) : [];
  return new Map(rows.map(({ seq, head, waitsFor }) => [seq, (head !== seq && head) || (waitsFor as number)]));
}

/** Those of the files in Error that would land on a newer version: a later file of the name has, or may have, arrived. */
export async function supersededSeqs(db: Db, seqs: number[], inFlight: number[]): Promise<Set<number>> {
  const { files } = db.t;
  const hasLanded = `(later.status = 'success' or later.may_have_landed or later.seq in (${[0, ...inFlight]}))`;
  const rows = await db.q
    .select({
      seq: files.seq,
      cause: files.cause,
      isSuperseded: sql.raw(hasLater('files', hasLanded)).mapWith(Boolean),
    })
    .from(files)
    .where(
      and(
        inList(db, files.seq, JSON.stringify(seqs), 'integer'),
        sql`${files.status} || '' = 'error' and ${files.direction} = 'send'`,
      ),
    );
  // The cause still tells when the newer file's record has been deleted.
  return new Set(
    rows.filter(({ isSuperseded, cause }) => isSuperseded || cause?.code === 'overtaken').map(({ seq }) => seq),
  );
}
