import type { Role } from '@/lib/model/actor';
import type { Columns } from './columns';

export function accessTables({ table, serial, text, integer }: Columns) {
  return {
    users: table('users', {
      seq: serial(),
      id: text().notNull().unique(),
      email: text().notNull().unique(),
      role: text().$type<Role>().notNull(),
      passwordHash: text().notNull(),
      createdAt: integer().notNull(),
    }),
  };
}
