import { and, eq, isNull, type SQL, sql } from 'drizzle-orm';
import type { Row } from '../schema/tables';
import { bulkUpsert } from '../store/bulk';
import { type Db, inList, param, prepared, type Tx } from '../store/connection';

export type KnownSource = Row<'sourceFiles'>;

function isNamed(db: Db): SQL | undefined {
  const { sourceFiles } = db.t;
  return and(eq(sourceFiles.portId, param('portId')), inList(db, sourceFiles.name, param('names'), 'text'));
}

const selectByNames = prepared((db) => db.q.select().from(db.t.sourceFiles).where(isNamed(db)));

const upsert = bulkUpsert(
  'sourceFiles',
  ['portId', 'name', 'version', 'state', 'sha256', 'unsureUntil', 'attempts', 'retryAt', 'errorFileSeq'],
  2,
);

const deleteByNames = prepared((db) => db.q.delete(db.t.sourceFiles).where(isNamed(db)));

export async function knownSources(db: Db, portId: string, names: string[]): Promise<Map<string, KnownSource>> {
  const rows = await selectByNames(db).execute({ portId, names: JSON.stringify(names) });
  return new Map(rows.map((row) => [row.name, row]));
}

/** Nearly all files of a source that keeps them are done with, so the database leaves those out itself. */
const selectUnfinished = prepared((db) => {
  const { portId, name, version, state, unsureUntil, retryAt } = db.t.sourceFiles;
  const listed =
    db.dialect === 'sqlite' ? sql`json_each(${param('listed')})` : sql`json_each_text(${param('listed')}::json)`;
  const isDone = and(
    eq(portId, param('portId')),
    sql`${name} = listed.key and ${version} = listed.value`,
    eq(state, 'taken'),
    isNull(unsureUntil),
    isNull(retryAt),
  );
  return db.q
    .select({ name: sql<string>`listed.key` })
    .from(sql`${listed} as listed`)
    .where(sql`(select 1 from ${db.t.sourceFiles} where ${isDone}) is null`);
});

/** A JSON object with the version of each key. */
export function versionsText(files: { key: string; version: string | null }[]): string {
  return `{${files.map(({ key, version }) => `${JSON.stringify(key)}:${JSON.stringify(version)}`).join()}}`;
}

/** The keys in a `versionsText` that have not been taken for good in this very version. */
export async function unfinishedSources(db: Db, portId: string, listed: string): Promise<string[]> {
  return (await selectUnfinished(db).execute({ portId, listed })).map(({ name }) => name);
}

export type SourceNote = Pick<KnownSource, 'name' | 'version' | 'state'> & Partial<KnownSource>;

export async function rememberSources(tx: Tx, portId: string, notes: SourceNote[]): Promise<void> {
  const rows = new Map<string, KnownSource>();
  for (const {
    name,
    version,
    state,
    sha256 = null,
    unsureUntil = null,
    attempts = 0,
    retryAt = null,
    errorFileSeq = null,
  } of notes) {
    rows.set(name, { portId, name, version, state, sha256, unsureUntil, attempts, retryAt, errorFileSeq });
  }
  await upsert(tx, [...rows.values()]);
}

export async function forgetSources(tx: Tx, portId: string, names: string[]): Promise<void> {
  if (names.length > 0) await deleteByNames(tx).execute({ portId, names: JSON.stringify(names) });
}
