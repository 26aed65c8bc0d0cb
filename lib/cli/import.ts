import { readFile } from 'node:fs/promises';
import type { OutputOf } from '@/lib/model/contract';
import { callRemotely } from './call-remotely';
import type { RemoteFlags } from './options';
import { printable, printJson } from './print';

type ImportedPort = OutputOf<'importPorts'>['ports'][number];

const shown = (value: unknown): string => JSON.stringify(value) ?? 'unset';

function linesOf({ id, action, changes, problems, missingSettings, startsReceiving }: ImportedPort): string[] {
  return [
    `${action.padEnd(9)} ${id}`,
    ...missingSettings.map((path) => `  ${path}: missing; the port does not run until it is filled in`),
    ...(startsReceiving ? ['  starts receiving, and takes all that is at its source'] : []),
    ...changes.map(({ path, from, to }) => `  ${path}: ${shown(from)} -> ${shown(to)}`),
    ...Object.entries(problems).map(([path, problem]) => `  ${path}: ${problem}`),
  ];
}

export async function importPorts(
  path: string,
  flags: RemoteFlags & { preview?: boolean; revision?: string },
): Promise<void> {
  const outcome = await callRemotely<'importPorts'>(flags, '/import/ports', {
    method: 'POST',
    query: { preview: flags.preview ?? false, ...(flags.revision !== undefined && { revision: flags.revision }) },
    body: await readFile(path),
  });
  if (outcome.ports.some(({ action }) => action === 'invalid')) process.exitCode = 1;
  if (flags.json) return printJson(outcome);
  for (const line of outcome.ports.flatMap(linesOf)) console.log(printable(line));
  console.log(outcome.applied ? 'Imported.' : 'Nothing was changed.');
  if (flags.preview && !process.exitCode) console.log(`To apply just this, import with --revision ${outcome.revision}`);
}
