import { randomUUID } from 'node:crypto';
import { countAdmins, findUser, insertUser, type User } from '@/db/access/users';
import { appendAudit } from '@/db/records/append';
import type { Db, Tx } from '@/db/store/connection';
import type { Agent } from '@/lib/model/actor';
import type { OutputOf } from '@/lib/model/contract';
import { iso } from '@/lib/model/iso-time';
import { Problem } from '@/lib/model/problem';
import { grantDetails, grantView } from './grant';

export function userView(user: User): OutputOf<'addUser'> {
  return {
    id: user.id,
    email: user.email,
    ...grantView(user),
    usesSingleSignOn: user.ssoIdentity !== null,
    createdAt: iso(user.createdAt),
  };
}

export async function requireUser(db: Db, by: 'id' | 'email', value: string): Promise<User> {
  const user = await findUser(db, by, value);
  if (!user) throw new Problem('not-found', 'user-not-found', { user: value });
  return user;
}

export async function refuseLastAdmin(tx: Tx, { role, email }: User): Promise<void> {
  if (role === 'admin' && (await countAdmins(tx)) === 1) throw new Problem('conflict', 'last-admin', { email });
}

export async function createUser(
  tx: Tx,
  by: Agent,
  user: Pick<User, 'email' | 'role' | 'scope' | 'passwordHash'>,
): Promise<User> {
  const { email } = user;
  if (await findUser(tx, 'email', email))
    throw new Problem('conflict', 'user-exists', { email }, { email: { code: 'email-taken' } });
  await appendAudit(tx, by, 'user-added', null, { email, ...grantDetails(user) });
  return insertUser(tx, { id: randomUUID(), ...user, createdAt: tx.now });
}

/** False if the password was reset, or the user removed, while the old password was being checked. */
export async function isUnchanged(tx: Tx, user: User): Promise<boolean> {
  return (await findUser(tx, 'id', user.id))?.passwordHash === user.passwordHash;
}
