import { type ImportField, importFieldsOf } from '@/lib/model/import-fields';
import type { PortType } from '@/lib/model/port-types';
import type { Phrase } from '@/lib/model/problem';
import type { FieldProblems } from '../../validation';
import type { Column } from './csv-columns';
import type { CsvRow } from './csv-rows';
import { refuseOversized } from './limits';
import { portTypeOf, typedValue } from './typed-values';

type Fields = Record<string, unknown>;

/** A port as the file gives it. `problems` are those that reading it found. */
export type FileEntry = { entry: unknown; row?: number; problems?: FieldProblems };

const formulaError = /^#(?:N\/A|NAME\?|REF!|VALUE!|DIV\/0!|NUM!|NULL!|SPILL!)$/;
/** What Excel makes of a long account number, with its last digits gone. */
const roundedNumber = /^\d(?:[.,]\d+)?E\+\d\d$/;

const fieldsByType = new Map<PortType | undefined, Map<string, ImportField>>();

/** One `username` column serves all types: for HTTP it is `auth.username`. */
function fieldsByName(type: PortType | undefined): Map<string, ImportField> {
  const known = fieldsByType.get(type);
  if (known) return known;
  const fields = new Map(importFieldsOf(type).map((field) => [field.name, field]));
  for (const field of importFieldsOf(type)) {
    const name = field.path.at(-1) as string;
    if (field.variant && !fields.has(name)) fields.set(name, field);
  }
  fieldsByType.set(type, fields);
  return fields;
}

function fieldOf(name: string, type: PortType | undefined): ImportField | undefined {
  const fields = fieldsByName(type);
  const headers = name.startsWith('headers.') && fields.get('headers');
  return headers
    ? { ...headers, kind: 'text', path: [...headers.path, name.slice('headers.'.length)] }
    : fields.get(name);
}

function read(field: ImportField, cell: string): { value?: unknown; problem?: Phrase } {
  if (formulaError.test(cell)) return { problem: { code: 'cell-formula-error' } };
  if (roundedNumber.test(cell)) return { problem: { code: 'cell-rounded' } };
  if (field.kind === 'number' && /^\d+(?:[.,]\d{3})+$/.test(cell)) return { problem: { code: 'cell-separator' } };
  if (field.kind === 'list') return { value: cell.split(/[\r\n,;，；]/).filter((item) => item.trim()) };
  if (field.kind !== 'json' && field.kind !== 'map') return { value: typedValue(field, cell) };
  try {
    refuseOversized(cell);
    return { value: JSON.parse(cell) };
  } catch {
    return { problem: { code: 'cell-json' } };
  }
}

/** Answers false if another cell has set it. */
function put(entry: Fields, { path, variant }: ImportField, value: unknown): boolean {
  let holder = entry;
  for (const name of path.slice(0, -1)) {
    holder[name] ??= {};
    if (typeof holder[name] !== 'object') return false;
    holder = holder[name] as Fields;
  }
  const name = path.at(-1) as string;
  if (name !== 'type' && Object.hasOwn(holder, name)) return false;
  holder[name] = value;
  if (variant) holder.type ??= variant;
  return true;
}

/** An empty cell says nothing: a new port gets the default, and a saved one keeps its value. */
export function entryOfRow({ number, cells }: CsvRow, columns: Column[]): FileEntry {
  const type = portTypeOf(cells[columns.findIndex(({ field }) => field === 'type')]);
  const entry: Fields = {};
  const problems: FieldProblems = {};
  for (const [index, cell] of cells.entries()) {
    const name = columns[index]?.field ?? null;
    if (name === '' || cell.trim() === '') continue;
    const field = name === null ? undefined : fieldOf(name, type);
    if (field) {
      const { value, problem } = read(field, cell);
      if (problem || !put(entry, field, value)) problems[field.path.join('.')] = problem ?? { code: 'cell-repeated' };
    } else if (name === null) problems[`#${index + 1}`] = { code: 'cell-no-heading', values: { column: index + 1 } };
    else if (type) problems[`settings.${name}`] = { code: 'cell-other-type', values: { type } };
  }
  return { entry, row: number, problems };
}
