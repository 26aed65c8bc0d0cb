import { randomUUID } from 'node:crypto';
import { insertToken, userIdOfToken } from '@/db/access/tokens';
import { appendAudit } from '@/db/records/append';
import { hashOfSecret } from '@/lib/auth/secrets';
import { newToken } from '@/lib/auth/tokens';
import { Problem } from '@/lib/model/problem';
import type { Handler } from '../context';
import { checkedGrant, grantDetails } from './grant';
import { tokenView } from './token-view';

export const createToken: Handler<'createToken'> = async (
  { store, actor, by },
  { name, expiresAt: expiry, ...wanted },
) => {
  const expiresAt = expiry === null ? null : Date.parse(expiry);
  if (expiresAt !== null && expiresAt <= store.clock.now())
    throw new Problem('invalid', 'token-expiry-past', {}, { expiresAt: { code: 'expiry-past' } });
  const grant = await checkedGrant(store.read, wanted);
  const token = newToken();
  const stored = await store.write(async (tx) => {
    await appendAudit(tx, by, 'token-created', null, { name, ...grantDetails(grant) });
    const secretHash = hashOfSecret(token);
    const userId = actor.kind === 'user' ? actor.id : await userIdOfToken(tx, actor.id);
    return insertToken(tx, { id: randomUUID(), secretHash, name, ...grant, userId, expiresAt, createdAt: tx.now });
  });
  return { ...tokenView(stored), token };
};
