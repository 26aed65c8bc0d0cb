import { deleteSession, findSessionUser, insertSession } from '@/db/access/sessions';
import type { Tx } from '@/db/store/connection';
import type { Store } from '@/db/store/store';
import type { Actor } from '@/lib/model/actor';
import { hashOfSecret, newSecret } from './secrets';

const passwordSessionMs = 14 * 86_400_000;

export async function startSession(
  tx: Tx,
  userId: string,
  sessionMs = passwordSessionMs,
): Promise<{ secret: string; expiresAt: string }> {
  const secret = newSecret();
  const expiresAt = tx.now + sessionMs;
  await insertSession(tx, { secretHash: hashOfSecret(secret), userId, expiresAt });
  return { secret, expiresAt: new Date(expiresAt).toISOString() };
}

export function endSession(tx: Tx, secret: string): Promise<void> {
  return deleteSession(tx, hashOfSecret(secret));
}

export async function actorOfSession(store: Store, secret: string | undefined): Promise<Actor | null> {
  const user = secret && (await findSessionUser(store.read, hashOfSecret(secret), store.clock.now()));
  if (!user) return null;
  const { id, email, role, scope, passwordHash } = user;
  return {
    kind: 'user',
    id,
    name: email,
    role,
    ...(scope && { scope }),
    ...(!passwordHash && { lacksPassword: true }),
  };
}
