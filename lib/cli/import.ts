import { readFile } from 'node:fs/promises';
import type { OutputOf } from '@/lib/model/contract';
import type { RemoteFlags } from './options';
import { printable, printJson } from './print';
import { callRemotely } from './remote';

type ImportedPort = OutputOf<'importPorts'>['ports'][number];

const shown = (value: unknown): string => JSON.stringify(value) ?? 'unset';

function linesOf({ id, action, changes, problems, needsSecret }: ImportedPort): string[] {
  return [
    `${action.padEnd(9)} ${id}${needsSecret ? ' (enter its password or key in the console)' : ''}`,
    ...changes.map(({ path, from, to }) => `  ${path}: ${shown(from)} -> ${shown(to)}`),
    ...Object.entries(problems).map(([path, problem]) => `  ${path}: ${problem}`),
  ];
}

export async function importPorts(path: string, flags: RemoteFlags & { preview?: boolean }): Promise<void> {
  const outcome = await callRemotely<'importPorts'>(flags, '/import/ports', {
    method: 'POST',
    query: { preview: flags.preview ?? false },
    body: await readFile(path),
  });
  if (outcome.ports.some(({ action }) => action === 'invalid')) process.exitCode = 1;
  if (flags.json) return printJson(outcome);
  for (const line of outcome.ports.flatMap(linesOf)) console.log(printable(line));
  console.log(outcome.applied ? 'Imported.' : 'Nothing was changed.');
}
