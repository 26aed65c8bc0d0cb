import { count, desc, eq, lt } from 'drizzle-orm';
import type { NewRow, Row } from '../schema/tables';
import type { Db, Tx } from '../store/connection';
import { deleteSessionsOf } from './sessions';

export type User = Row<'users'>;

export async function findUser(
  { q, t }: Db,
  by: 'id' | 'email' | 'ssoIdentity',
  value: string,
): Promise<User | undefined> {
  const [user] = await q.select().from(t.users).where(eq(t.users[by], value));
  return user;
}

export function selectUsers({ q, t }: Db, limit: number, beforeSeq?: number): Promise<User[]> {
  const isEarlier = beforeSeq === undefined ? undefined : lt(t.users.seq, beforeSeq);
  return q.select().from(t.users).where(isEarlier).orderBy(desc(t.users.seq)).limit(limit);
}

export function allUsers({ q, t }: Db): Promise<User[]> {
  return q.select().from(t.users);
}

export async function countAdmins({ q, t }: Db): Promise<number> {
  const [row] = await q.select({ admins: count() }).from(t.users).where(eq(t.users.role, 'admin'));
  return row?.admins ?? 0;
}

export async function insertUser(tx: Tx, user: NewRow<'users'>): Promise<User> {
  const [inserted] = await tx.q.insert(tx.t.users).values(user).returning();
  tx.touch('access');
  return inserted as User;
}

/** A new password ends all of the user's sessions. */
export async function updateUser(
  tx: Tx,
  id: string,
  fields: Partial<Pick<User, 'email' | 'role' | 'scope' | 'passwordHash' | 'ssoIdentity' | 'lastLoginAddress'>>,
): Promise<void> {
  await tx.q.update(tx.t.users).set(fields).where(eq(tx.t.users.id, id));
  if (fields.passwordHash) await deleteSessionsOf(tx, id);
  tx.touch('access');
}

export async function deleteUser(tx: Tx, id: string): Promise<void> {
  await tx.q.delete(tx.t.users).where(eq(tx.t.users.id, id));
  await deleteSessionsOf(tx, id);
}
