import type { Agent } from '@/lib/model/actor';
import type { Columns } from './columns';

export function inboxTables({ table, index, serial, text, integer, json }: Columns) {
  return {
    uploadLinks: table(
      'upload_links',
      {
        seq: serial(),
        id: text().notNull().unique(),
        portId: text().notNull(),
        secretHash: text().notNull().unique(),
        name: text().notNull(),
        createdAt: integer().notNull(),
        createdBy: json<Agent>().notNull(),
        expiresAt: integer().notNull(),
        lastUsedAt: integer(),
        filesReceived: integer().notNull(),
      },
      (link) => [index('upload_links_by_port').on(link.portId, link.seq)],
    ),
  };
}
