import type { Columns } from './columns';

export function routeTables({ table, index, primaryKey, text, integer, boolean }: Columns) {
  return {
    /** Each port that a port's routes, or its `forwardTo`, lead to. */
    destinations: table('destinations', { portId: text().notNull(), destinationId: text().notNull() }, (row) => [
      primaryKey({ columns: [row.portId, row.destinationId] }),
      index('destinations_by_destination').on(row.destinationId, row.portId),
    ]),

    /** Copies of the options that queries need, and the count for names. A port gets its row when it is saved. */
    queueRules: table('queue_rules', {
      portId: text().primaryKey(),
      isStrict: boolean().notNull().default(false),
      contentDays: integer(),
      /** When `contentDays` was last lowered. */
      loweredAt: integer().notNull().default(0),
      /** The last `{seq}` that was given to a name. */
      lastNumber: integer().notNull().default(0),
    }),
  };
}
