import { requireKey, updateKey } from '@/db/keys/keys';
import { appendAudit } from '@/db/records/append';
import type { Handler } from '../context';
import { keyView } from './list-keys';

export const renameKey: Handler<'renameKey'> = async ({ store, by }, { id, name }) => {
  await store.write(async (tx) => {
    const key = await requireKey(tx, id);
    await updateKey(tx, id, { name });
    await appendAudit(tx, by, 'key-renamed', null, { from: key.name, name });
  });
  return keyView(store.read, id);
};
