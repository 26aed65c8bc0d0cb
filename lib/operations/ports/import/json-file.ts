import * as z from 'zod';
import { Problem } from '@/lib/model/problem';
import { refuseOversized } from './limits';

const listSchema = z.array(z.unknown());
const fileSchema = z.union([z.object({ ports: listSchema }).transform(({ ports }) => ports), listSchema]);

/** The parser gives a position for most faults, but not for all. */
function lineOf({ message }: SyntaxError, text: string): number | 'unknown' {
  const position = /at position (\d+)/.exec(message)?.[1];
  if (position === undefined) return 'unknown';
  const trimmedAway = text.length - text.trimStart().length;
  // Splitting would take memory for each line.
  let line = 1;
  for (let index = 0; index < trimmedAway + Number(position); index++)
    if (text[index] === '\n' || (text[index] === '\r' && text[index + 1] !== '\n')) line++;
  return line;
}

function parsed(text: string): unknown {
  // UTF-16 that was read as UTF-8 has a NUL beside each plain letter.
  if (text.includes('\0')) throw new Problem('invalid', 'import-encoding');
  refuseOversized(text);
  try {
    // To `trim`, a byte order mark is white space.
    return JSON.parse(text.trim());
  } catch (error) {
    // The parser's message quotes the text, which may hold a secret.
    throw new Problem('invalid', 'import-json', { line: lineOf(error as SyntaxError, text) });
  }
}

/** The entries of an exported file, not yet checked. */
export function entriesOf(text: string): unknown[] {
  const { data: entries } = fileSchema.safeParse(parsed(text));
  if (!entries) throw new Problem('invalid', 'import-form');
  return entries;
}
