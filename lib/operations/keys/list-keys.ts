import { findKeys, type KeyRow, requireKey } from '@/db/keys/keys';
import { portsUsing } from '@/db/keys/uses';
import type { Db } from '@/db/store/connection';
import type { KeyView } from '@/lib/model/contract/keys';
import { iso, isoOrNull } from '@/lib/model/iso-time';
import type { Handler } from '../context';
import { cursorAt, positionsOf } from '../paging';

async function keyViews(db: Db, keys: KeyRow[]): Promise<KeyView[]> {
  const users = await portsUsing(
    db,
    keys.map(({ id }) => id),
  );
  return keys.map(({ id, name, kind, fingerprint, subject, algorithm, canEncrypt, canSign, ...key }) => ({
    id,
    name,
    kind,
    fingerprint,
    subject,
    algorithm,
    hasPrivate: key.sealedPrivate !== null,
    canEncrypt,
    canSign,
    expiresAt: isoOrNull(key.expiresAt),
    createdAt: iso(key.createdAt),
    usedBy: users.get(id) ?? [],
  }));
}

export async function keyView(db: Db, id: string): Promise<KeyView> {
  return (await keyViews(db, [await requireKey(db, id)]))[0] as KeyView;
}

export const getKey: Handler<'getKey'> = ({ store }, { id }) => keyView(store.read, id);

export const listKeys: Handler<'listKeys'> = async ({ store }, { limit, cursor, ...filter }) => {
  const rows = await findKeys(store.read, { ...filter, beforeSeq: positionsOf('keys', cursor)[0], limit: limit + 1 });
  const items = rows.slice(0, limit);
  const nextCursor = cursorAt('keys', rows.length > limit ? (items.at(-1) as KeyRow).seq : null);
  return { items: await keyViews(store.read, items), nextCursor };
};
