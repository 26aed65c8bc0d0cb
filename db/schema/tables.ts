import { accessTables } from './access';
import { alertTables } from './alerts';
import { as2Tables } from './as2';
import type { Columns } from './columns';
import { deadlineTables } from './deadlines';
import { fileTables } from './files';
import { inboxTables } from './inbox';
import { incidentTables } from './incidents';
import { keyTables } from './keys';
import { portTables } from './ports';
import { recordTables } from './records';
import { routeTables } from './routes';
import { stepTables } from './steps';
import { systemTables } from './system';

/** The one schema. Each dialect's builders turn it into that dialect's tables and migrations. */
export function defineTables(columns: Columns) {
  return {
    ...systemTables(columns),
    ...portTables(columns),
    ...fileTables(columns),
    ...recordTables(columns),
    ...accessTables(columns),
    ...alertTables(columns),
    ...as2Tables(columns),
    ...incidentTables(columns),
    ...inboxTables(columns),
    ...deadlineTables(columns),
    ...keyTables(columns),
    ...stepTables(columns),
    ...routeTables(columns),
  };
}

export type Tables = ReturnType<typeof defineTables>;
export type Row<Name extends keyof Tables> = Tables[Name]['$inferSelect'];
export type NewRow<Name extends keyof Tables> = Tables[Name]['$inferInsert'];
