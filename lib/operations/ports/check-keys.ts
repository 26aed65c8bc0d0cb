import { findKey, type KeyRow } from '@/db/keys/keys';
import type { Db } from '@/db/store/connection';
import { type KeyNeed, misfitOf } from '@/lib/model/key';
import { type KeyUse, keyUsesOf } from '@/lib/model/key-uses';
import type { PortConfig } from '@/lib/model/port';
import type { Phrase } from '@/lib/model/problem';
import { refuseIfAny } from '../validation';
import type { DraftOptions } from './check-endpoint';

function problemOf(id: string, key: KeyRow | undefined, need: KeyNeed): Phrase | null {
  if (!key) return { code: 'key-unknown', values: { id } };
  const code = misfitOf({ ...key, hasPrivate: key.sealedPrivate !== null }, need);
  return code && { code, values: { name: key.name, kind: need.kind, purpose: need.purpose ?? '' } };
}

const isAbsent = ({ code }: Phrase): boolean => code === 'key-unknown' || code === 'key-needs-private';

async function faultyUses(db: Db, config: PortConfig): Promise<(KeyUse & { problem: Phrase })[]> {
  const faulty = [];
  for (const { id, path, need } of keyUsesOf(config)) {
    const problem = problemOf(id, await findKey(db, id), need);
    if (problem) faulty.push({ id, path, problem });
  }
  return faulty;
}

/** The settings that name a key, or a private half, that is not here. Only an import can leave such. */
export async function absentKeyPaths(db: Db, config: PortConfig): Promise<string[]> {
  return [
    ...new Set((await faultyUses(db, config)).filter(({ problem }) => isAbsent(problem)).map(({ path }) => path)),
  ];
}

/** Refuses a key that does not fit its setting, unless the port has it already. */
export async function checkKeys(db: Db, config: PortConfig, { saved, allowsMissing }: DraftOptions): Promise<void> {
  const earlier = saved ? keyUsesOf(saved.config) : [];
  const refused = (await faultyUses(db, config)).filter(
    ({ id, path, problem }) =>
      !(allowsMissing && isAbsent(problem)) && !earlier.some((use) => use.id === id && use.path === path),
  );
  refuseIfAny(Object.fromEntries(refused.map(({ path, problem }) => [path, problem])));
}
