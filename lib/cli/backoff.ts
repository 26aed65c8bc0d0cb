import type { PortView } from '@/lib/model/contract/port-view';
import { limits } from '@/lib/model/limits';
import { callRemotely, portFailureStatus } from './call-remotely';
import type { RemoteFlags } from './options';
import { printJson, printTable } from './print';

async function portsInBackoff(flags: RemoteFlags): Promise<PortView[]> {
  const ports: PortView[] = [];
  let cursor = '';
  do {
    const query = { state: 'paused', limit: limits.pageSize, cursor };
    const page = await callRemotely<'listPorts'>(flags, '/ports', { method: 'GET', query });
    ports.push(...page.items);
    cursor = page.nextCursor ?? '';
  } while (cursor);
  return ports;
}

function rowsOf({ id, status }: PortView): (string | number)[][] {
  return status.backoff.map(({ instance, failures, resumeAt, cause }) => [
    id,
    instance,
    failures,
    resumeAt ?? 'not skipped',
    status.files.unsent,
    cause.message,
  ]);
}

export async function listBackoff(flags: RemoteFlags): Promise<void> {
  const ports = await portsInBackoff(flags);
  if (ports.length > 0) process.exitCode = portFailureStatus;
  if (flags.json) printJson(ports);
  else if (ports.length === 0) console.log('No port is in backoff.');
  else printTable(['PORT', 'INSTANCE', 'FAILURES', 'RESUMES', 'UNSENT', 'CAUSE'], ports.flatMap(rowsOf));
}
