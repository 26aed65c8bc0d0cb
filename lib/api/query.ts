import { Problem } from '@/lib/model/problem';
import type { Exchange } from './exchange';
import type { Fields, JsonSchema } from './json-schema';

const booleans = new Map([
  ['true', true],
  ['1', true],
  ['false', false],
  ['0', false],
]);

export function queryOf({ queryText }: Exchange): URLSearchParams {
  const query = new URLSearchParams(queryText);
  // The parser turns bytes that are not UTF-8 into U+FFFD, which would quietly change a file's name.
  const isGarbled = [...query.values()].some((value) => value.includes('\ufffd')) && !/%EF%BF%BD/i.test(queryText);
  if (isGarbled) throw new Problem('invalid', 'url-encoding');
  return query;
}

/** A date alone is its first moment in UTC. An offset's unescaped plus sign arrives as a space. */
function instantOf(text: string): string {
  return /^\d{4}-\d\d-\d\d$/.test(text) ? `${text}T00:00:00Z` : text.replace(/ (\d\d:\d\d)$/, '+$1');
}

/** Text that does not fit stays text, so that the operation's validation reports it. */
function coerced(text: string, field: JsonSchema | undefined): unknown {
  const word = text.trim();
  if (field?.type === 'integer') return /^-?\d+$/.test(word) ? Number(word) : text;
  if (field?.type === 'boolean') return booleans.get(word.toLowerCase()) ?? text;
  if (field?.enum) return word.toLowerCase();
  return field?.format === 'date-time' ? instantOf(word) : text;
}

/** A list is separated by commas, or repeats its name. */
export function coerceQuery(pairs: [string, string][], fields: Fields): Record<string, unknown> {
  const entries: [string, unknown][] = [];
  for (const [name, text] of pairs) {
    const field = fields[name];
    const items = (): string[] => pairs.flatMap(([other, list]) => (other === name ? list.split(',') : []));
    entries.push([name, field?.type === 'array' ? items() : coerced(text, field)]);
  }
  return Object.fromEntries(entries);
}
