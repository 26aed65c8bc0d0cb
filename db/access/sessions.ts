import { and, eq, gt, lte } from 'drizzle-orm';
import type { Row } from '../schema/tables';
import { type Db, param, prepared, type Tx } from '../store/connection';

type SessionUser = Pick<Row<'users'>, 'id' | 'email' | 'role' | 'scope' | 'passwordHash'>;

const selectSessionUser = prepared(({ q, t: { sessions, users } }) =>
  q
    .select({
      id: users.id,
      email: users.email,
      role: users.role,
      scope: users.scope,
      passwordHash: users.passwordHash,
    })
    .from(sessions)
    .innerJoin(users, eq(users.id, sessions.userId))
    .where(and(eq(sessions.secretHash, param('secretHash')), gt(sessions.expiresAt, param('now')))),
);

export async function findSessionUser(db: Db, secretHash: string, now: number): Promise<SessionUser | undefined> {
  const [user] = await selectSessionUser(db).execute({ secretHash, now });
  return user;
}

/** Also clears the sessions that have expired, so that they need no sweep of their own. */
export async function insertSession({ q, t, now }: Tx, session: Row<'sessions'>): Promise<void> {
  await q.delete(t.sessions).where(lte(t.sessions.expiresAt, now));
  await q.insert(t.sessions).values(session);
}

export async function deleteSession(tx: Tx, secretHash: string): Promise<void> {
  await tx.q.delete(tx.t.sessions).where(eq(tx.t.sessions.secretHash, secretHash));
  tx.touch('access');
}

export async function deleteSessionsOf(tx: Tx, userId: string): Promise<void> {
  await tx.q.delete(tx.t.sessions).where(eq(tx.t.sessions.userId, userId));
  tx.touch('access');
}
