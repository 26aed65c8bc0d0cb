import { findKey, requireKey } from '@/db/keys/keys';
import { portsUsing } from '@/db/keys/uses';
import type { Db } from '@/db/store/connection';
import { keyUsesOf } from '@/lib/model/key-uses';
import type { PortConfig } from '@/lib/model/port';
import { Problem } from '@/lib/model/problem';
import type { FieldProblems } from '../validation';

const keyShared = (): Problem => new Problem('forbidden', 'key-outside-scope');

async function refuseIfShared(db: Db, id: string): Promise<void> {
  const usersIn = async (reader: Db): Promise<number | undefined> => (await portsUsing(reader, [id])).get(id)?.length;
  if ((await usersIn(db)) !== (await usersIn(db.unscoped ?? db))) throw keyShared();
}

/** A key that hidden ports use too can be seen and used, but not changed. */
export async function requireOwnKey(db: Db, id: string): Promise<void> {
  await requireKey(db, id);
  await refuseIfShared(db, id);
}

/** Anyone may have a key's public half, and importing it must not be a way to the private one. */
export async function refuseOthersKey(db: Db, id: string): Promise<void> {
  if (!db.unscoped) return;
  if (!(await findKey(db, id)) && (await findKey(db.unscoped, id))) throw keyShared();
  await refuseIfShared(db, id);
}

/** Even an import may not name a key that is not in sight: a port's keys become visible with it. */
export async function unseenKeyProblems(db: Db, config: PortConfig, saved?: PortConfig): Promise<FieldProblems> {
  const earlier = new Set(saved ? keyUsesOf(saved).map(({ id }) => id) : []);
  const problems: FieldProblems = {};
  for (const { id, path } of keyUsesOf(config))
    if (!earlier.has(id) && !(await findKey(db, id))) problems[path] = { code: 'key-unknown', values: { id } };
  return problems;
}
