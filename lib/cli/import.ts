import { readFile } from 'node:fs/promises';
import type { OutputOf } from '@/lib/model/contract';
import { callRemotely, textRemotely } from './call-remotely';
import type { RemoteFlags } from './options';
import { printable, printJson } from './print';

type ImportedPort = OutputOf<'importPorts'>['ports'][number];

type ImportFlags = RemoteFlags & {
  preview?: boolean;
  revision?: string;
  csv?: boolean;
  encoding: string;
  column?: string[];
  hold?: boolean;
};

const shown = (value: unknown): string => JSON.stringify(value) ?? 'unset';

function linesOf({ id, row, action, changes, problems, missingSettings, startsReceiving }: ImportedPort): string[] {
  return [
    `${action.padEnd(9)} ${id}${row ? ` (row ${row})` : ''}`,
    ...missingSettings.map((path) => `  ${path}: missing; the port does not run until it is filled in`),
    ...(startsReceiving ? ['  starts receiving, and takes all that is at its source'] : []),
    ...changes.map(({ path, from, to }) => `  ${path}: ${shown(from)} -> ${shown(to)}`),
    ...Object.entries(problems).map(([path, problem]) => `  ${path}: ${problem}`),
  ];
}

export async function printTemplate(flags: RemoteFlags): Promise<void> {
  // Reading it as text drops the byte order mark, which Excel needs.
  process.stdout.write(`\ufeff${await textRemotely(flags, '/import/template', { method: 'GET' })}`);
}

export async function importPorts(path: string, flags: ImportFlags): Promise<void> {
  const isCsv = flags.csv || /\.[ct]sv$/i.test(path);
  const outcome = await callRemotely<'importPorts'>(flags, '/import/ports', {
    method: 'POST',
    mayTakeLong: true,
    headers: { 'content-type': isCsv ? `text/csv; charset=${flags.encoding}` : 'application/json' },
    query: {
      preview: flags.preview ?? false,
      hold: flags.hold ?? false,
      // A comma would split the pair, and headings match without their punctuation.
      ...(flags.column && { columns: flags.column.map((pair) => pair.replaceAll(',', ' ')).join() }),
      ...(flags.revision !== undefined && { revision: flags.revision }),
    },
    body: await readFile(path),
  });
  if (outcome.ports.some(({ action }) => action === 'invalid')) process.exitCode = 1;
  if (flags.json) return printJson(outcome);
  for (const line of outcome.ports.flatMap(linesOf)) console.log(printable(line));
  console.log(outcome.applied ? 'Imported.' : 'Nothing was changed.');
  if (flags.preview && !process.exitCode) console.log(`To apply just this, import with --revision ${outcome.revision}`);
}
