import { writeFile } from 'node:fs/promises';
import { callRemotely } from './call-remotely';
import type { RemoteFlags } from './options';
import { printJson } from './print';

export async function exportPorts(ids: string[], flags: RemoteFlags & { output?: string }): Promise<void> {
  const query = { ids: ids.join() };
  const exported = await callRemotely<'exportPorts'>(flags, '/export/ports', { method: 'GET', query });
  if (flags.output) await writeFile(flags.output, `${JSON.stringify(exported, null, 2)}\n`);
  else printJson(exported);
}
