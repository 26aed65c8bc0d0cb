import type { AlertEvent } from '@/lib/model/alert';
import type { Columns } from './columns';

export function alertTables({ table, serial, text, integer, json }: Columns) {
  return {
    /** Raised, and not yet handed to the channels. */
    alerts: table('alerts', {
      seq: serial(),
      at: integer().notNull(),
      portId: text().notNull(),
      alert: json<AlertEvent>().notNull(),
    }),
  };
}
