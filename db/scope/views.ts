import { getTableColumns, getTableName } from 'drizzle-orm';
import type { Tables } from '../schema/tables';
import type { Dialect } from '../store/connection';

/** Tables that say nothing of any port. Contents are found only through a file's row. */
const sharedTables = new Set<string>(['facts', 'instances', 'payloads']);

type Sql = {
  /** The table itself, and not the view that has its name. */
  whole(table: string): string;
  isAmong(column: string, select: string): string;
  /** The texts in a parameter that holds a JSON list. */
  listed(parameter: string): string;
};

const sqlOf: Record<Dialect, Sql> = {
  sqlite: {
    whole: (table) => `main."${table}"`,
    isAmong: (column, select) => `${column} in (${select})`,
    listed: (parameter) => `select value from json_each(${parameter})`,
  },
  postgres: {
    // Without `recursive`, a view's own name means the table.
    whole: (table) => `"${table}"`,
    isAmong: (column, select) => `${column} = any(array(${select}))`,
    listed: (parameter) => `select json_array_elements_text(${parameter}::json) collate "C" as value`,
  },
};

/** The rows of a table that a scoped reader sees. A table that is not tied to a port here is empty. */
function visibleRows(table: string, columns: object): string {
  if (table === 'ports') return 'id in (select id from scope_ports)';
  if (table === 'keys') return 'id in (select id from scope_keys)';
  if ('portId' in columns) return 'port_id in (select id from scope_ports)';
  if ('portSeq' in columns) return 'port_seq in (select seq from scope_ports)';
  return 'false';
}

/**
 * Makes the function that writes a statement's `with` clause. It has a view for each table that the statement names,
 * under the table's own name, so that no query can reach past it. The parameters hold three JSON lists: the scope's
 * port ids, its partners' keys, and the reader's own id.
 */
export function viewWriter(dialect: Dialect, tables: Tables): (statement: string, parameters: string[]) => string {
  const { whole, isAmong, listed } = sqlOf[dialect];
  const views = new Map<string, string>();
  for (const table of Object.values(tables)) {
    const name = getTableName(table);
    // Wrapped, so that no index is chosen for it in place of the one that the query was written for.
    const rows = `coalesce(${visibleRows(name, getTableColumns(table))}, false)`;
    if (!sharedTables.has(name))
      views.set(name, `"${name}" as not materialized (select * from ${whole(name)} where ${rows})`);
  }

  return (statement, [portIds = '', partnerKeys = '', readerId = '']) => {
    const named = new Set(statement.match(/\w+/g));
    const uses = whole('key_uses');
    const deleted = whole('deleted_ports');
    const partners = 'select value from scope_partners';
    // Records are kept by a port's id, so a deleted port's stay in sight only if no other partner has had that id.
    return `with scope_ids as (${listed(portIds)}), scope_partners as (${listed(partnerKeys)}), scope_ports as materialized (
        select named.value as id, port.seq from scope_ids named left join ${whole('ports')} port on port.id = named.value
        union select id, seq from ${whole('ports')} where ${isAmong('partner_key', partners)}
        union select port_id, port_seq from ${deleted} gone where ${isAmong('partner_key', partners)}
          and not exists (select 1 from ${whole('ports')} where id = gone.port_id)
          and not exists (select 1 from ${deleted} where port_id = gone.port_id and partner_key <> gone.partner_key)
      ), scope_keys as (
        select key_id as id from ${uses} where port_id in (select id from scope_ports)
        union select id from ${whole('keys')} where added_by in (${listed(readerId)}) and id not in (select key_id from ${uses})
      )${[...views].flatMap(([name, view]) => (named.has(name) ? `, ${view}` : [])).join('')}`;
  };
}
