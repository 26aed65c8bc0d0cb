import type { Columns } from './columns';

export function systemTables({ table, text, integer, json }: Columns) {
  return {
    /** Single values: the global settings, the key's fingerprint and the like. */
    facts: table('facts', { key: text().primaryKey(), value: json<unknown>().notNull() }),
    instances: table('instances', {
      name: text().primaryKey(),
      /** New at each start. Null once the instance has stopped or is taken for dead. */
      runId: text(),
      /** Goes up with each heartbeat. Others watch it change, so no two clocks are ever compared. */
      beat: integer().notNull(),
      version: text().notNull(),
      startedAt: integer().notNull(),
      lastContactAt: integer().notNull(),
    }),
  };
}
