import type { Columns } from './columns';

export function stepTables({ table, text, integer, json }: Columns) {
  return {
    /** What a port's steps made of an outgoing file, so that every try sends the same bytes. */
    stepOutputs: table('step_outputs', {
      fileSeq: integer().primaryKey(),
      /** Stands for the settings that it was made with. Under others it is made again. */
      recipe: text().notNull(),
      payloadSeq: integer().notNull(),
      name: text().notNull(),
      size: integer().notNull(),
      sha256: text().notNull(),
      /** What each step tells the transport, by the step's name. */
      notes: json<Record<string, unknown>>().notNull(),
    }),
  };
}
