import { and, eq } from 'drizzle-orm';
import type { Row } from '../schema/tables';
import { type Db, inList, param, params, prepared, type Tx } from '../store/connection';

export type KnownSource = Row<'sourceFiles'>;

const columns = ['version', 'state', 'sha256', 'unsureUntil', 'attempts', 'retryAt', 'errorFileSeq'] as const;

const selectByNames = prepared((db) => {
  const { sourceFiles } = db.t;
  return db.q
    .select()
    .from(sourceFiles)
    .where(and(eq(sourceFiles.portId, param('portId')), inList(db, sourceFiles.name, param('names'), 'text')));
});

const upsert = prepared(({ q, t: { sourceFiles } }) =>
  q
    .insert(sourceFiles)
    .values(params('portId', 'name', ...columns))
    .onConflictDoUpdate({ target: [sourceFiles.portId, sourceFiles.name], set: params(...columns) }),
);

const deleteByName = prepared(({ q, t: { sourceFiles } }) =>
  q.delete(sourceFiles).where(and(eq(sourceFiles.portId, param('portId')), eq(sourceFiles.name, param('name')))),
);

export async function knownSources(db: Db, portId: string, names: string[]): Promise<Map<string, KnownSource>> {
  const rows = await selectByNames(db).execute({ portId, names: JSON.stringify(names) });
  return new Map(rows.map((row) => [row.name, row]));
}

export type SourceNote = Pick<KnownSource, 'name' | 'version' | 'state'> & Partial<KnownSource>;

export async function rememberSource(tx: Tx, portId: string, note: SourceNote): Promise<void> {
  const {
    name,
    version,
    state,
    sha256 = null,
    unsureUntil = null,
    attempts = 0,
    retryAt = null,
    errorFileSeq = null,
  } = note;
  await upsert(tx).execute({ portId, name, version, state, sha256, unsureUntil, attempts, retryAt, errorFileSeq });
}

export async function forgetSource(tx: Tx, portId: string, name: string): Promise<void> {
  await deleteByName(tx).execute({ portId, name });
}
