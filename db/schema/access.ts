import type { Role } from '@/lib/model/actor';
import type { Scope } from '@/lib/model/scope';
import type { Columns } from './columns';

export function accessTables({ table, index, serial, text, integer, json }: Columns) {
  return {
    users: table('users', {
      seq: serial(),
      id: text().notNull().unique(),
      email: text().notNull().unique(),
      role: text().$type<Role>().notNull(),
      /** Null is every port. */
      scope: json<Scope>(),
      /** Empty for a user who has only ever come by single sign-on. */
      passwordHash: text().notNull(),
      /** The provider's issuer and its subject for the user, once they have come by single sign-on. */
      ssoIdentity: text().unique(),
      /** Guesses from elsewhere never lock out a login from here. */
      lastLoginAddress: text(),
      createdAt: integer().notNull(),
    }),
    sessions: table(
      'sessions',
      { secretHash: text().primaryKey(), userId: text().notNull(), expiresAt: integer().notNull() },
      (row) => [index('sessions_by_user').on(row.userId)],
    ),
    tokens: table('tokens', {
      seq: serial(),
      id: text().notNull().unique(),
      secretHash: text().notNull().unique(),
      name: text().notNull(),
      role: text().$type<Role>().notNull(),
      createdAt: integer().notNull(),
      scope: json<Scope>(),
      expiresAt: integer(),
      lastUsedAt: integer(),
      /** The user who made it, by hand or with another token of theirs. Null for none, or one who was removed. */
      userId: text(),
    }),
    /** Password guesses in the current window, for an address, an account, or the pair. */
    guesses: table('guesses', { key: text().primaryKey(), count: integer().notNull(), endsAt: integer().notNull() }),
  };
}
