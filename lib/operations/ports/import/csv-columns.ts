import { type ImportField, importColumns } from '@/lib/model/import-fields';
import { Problem } from '@/lib/model/problem';
import type { CsvRow } from './csv-rows';
import { labelsOf, wordKeyOf } from './labels';

/** `field` is a field's name, empty for a column to leave out, or null if that is not known. */
export type Column = { heading: string; field: string | null };

/** What lists of partners often call these. */
const synonyms = {
  type: ['protocol', 'port type', '协议'],
  host: ['hostname', 'server', '服务器'],
  tcpPort: ['port', 'port number', '端口', '端口号'],
  username: ['user', 'login', '账号'],
  partner: ['company', '合作伙伴'],
  hostKeys: ['host key', 'fingerprint'],
};

/** From the most exact to the least. A spelling that two fields share at one level names neither. */
const spellings: ((field: ImportField) => string[])[] = [
  ({ name, path }) => [name, path.join('.')],
  ({ path }) => [path.slice(-1).join(), path.slice(-2).join()],
  (field) => labelsOf(field).flatMap(({ label }) => label ?? []),
  ({ name }) => synonyms[name as keyof typeof synonyms] ?? [],
];

function indexHeadings(): Map<string, string | null> {
  const fields = importColumns();
  // `password` serves for `auth.password` too, so their shared label is not ambiguous.
  const hasTwin = ({ variant, path }: ImportField): boolean =>
    Boolean(variant) && fields.some(({ name }) => name === path.at(-1));
  const levels = spellings.map((spellingsOf, depth) => {
    const level = new Map<string, string | null>();
    for (const field of fields.filter((field) => depth === 0 || !hasTwin(field)))
      for (const key of new Set(spellingsOf(field).map(wordKeyOf))) level.set(key, level.has(key) ? null : field.name);
    return [...level];
  });
  return new Map(levels.reverse().flat());
}

let namesByKey: Map<string, string | null> | undefined;

function fieldNamed(heading: string): string | null {
  namesByKey ??= indexHeadings();
  const header = /^(?:settings\.)?headers\.(.+)/i.exec(heading.trim())?.[1];
  return header ? `headers.${header}` : (namesByKey.get(wordKeyOf(heading)) ?? null);
}

const mappingKeyOf = (heading: string): string => (/^#\d+$/.test(heading.trim()) ? heading.trim() : wordKeyOf(heading));

/** The user's choices, by a heading's key or by `#` and the column's number. */
export type Mapping = Map<string, { heading: string; field: string }>;

/** From `HEADING=FIELD` pairs. */
export function mappingOf(pairs: string[]): Mapping {
  return new Map(
    pairs.map((pair) => {
      const [, heading = '', typed] = /^(.+)=([^=]*)$/s.exec(pair) ?? [];
      const field = typed === undefined ? null : typed.trim() && fieldNamed(typed);
      if (field === null) throw new Problem('invalid', 'csv-mapping', { pair });
      return [mappingKeyOf(heading), { heading, field }];
    }),
  );
}

export function fieldUnder(heading: string, mapping: Mapping): string | null {
  return mapping.get(wordKeyOf(heading))?.field ?? fieldNamed(heading);
}

export function columnsOf({ cells }: CsvRow, mapping: Mapping): Column[] {
  const keys = new Set(cells.flatMap((heading, index) => [wordKeyOf(heading), `#${index + 1}`]));
  for (const [key, { heading }] of mapping)
    if (!keys.has(key)) throw new Problem('invalid', 'csv-mapping-unused', { heading });
  return cells.map((heading, index) => ({
    heading: heading.trim().slice(0, 100),
    field: mapping.get(`#${index + 1}`)?.field ?? fieldUnder(heading, mapping),
  }));
}

/** A misspelt heading must not lose a setting in silence, so each column is either read or left out on purpose. */
export function refuseUnclearColumns(columns: Column[], row: number): void {
  const unknown = columns.filter(({ heading, field }) => heading && field === null).map(({ heading }) => heading);
  if (unknown.length > 0)
    throw new Problem('invalid', 'csv-columns-unknown', {
      row,
      headings: unknown.slice(0, 10).join(', '),
      first: unknown[0] as string,
    });
  const headings = new Map<string, string>();
  for (const { heading, field } of columns) {
    if (!field) continue;
    const other = headings.get(field);
    if (other !== undefined) throw new Problem('invalid', 'csv-column-repeated', { row, heading, other, field });
    headings.set(field, heading);
  }
  for (const field of ['id', 'type'])
    if (!headings.has(field)) throw new Problem('invalid', 'csv-column-missing', { row, field });
}
