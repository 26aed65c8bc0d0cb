import type { PortView } from '@/lib/model/contract/port-view';
import { listRemotely, portFailureStatus } from './call-remotely';
import type { RemoteFlags } from './options';
import { printJson, printTable } from './print';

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
  const ports = await listRemotely<'listPorts'>(flags, '/ports', { state: 'paused' });
  if (ports.length > 0) process.exitCode = portFailureStatus;
  if (flags.json) printJson(ports);
  else if (ports.length === 0) console.log('No port is in backoff.');
  else printTable(['PORT', 'INSTANCE', 'FAILURES', 'RESUMES', 'UNSENT', 'CAUSE'], ports.flatMap(rowsOf));
}
