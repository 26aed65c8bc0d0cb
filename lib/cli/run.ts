import type { Direction } from '@/lib/model/port';
import { callRemotely, portFailureStatus, portPath } from './call-remotely';
import type { RemoteFlags } from './options';
import { printable, printJson } from './print';

export async function run(portId: string, direction: Direction, input: object, flags: RemoteFlags): Promise<void> {
  const outcome = await callRemotely<'sendFiles'>(flags, `${portPath(portId)}/${direction}`, {
    method: 'POST',
    body: JSON.stringify(input),
    mayTakeLong: true,
  });
  const { succeeded, failed, cause } = outcome;
  if (failed > 0 || cause) process.exitCode = portFailureStatus;
  if (flags.json) return printJson(outcome);
  console.log(`${succeeded} ${direction === 'send' ? 'sent' : 'received'}, ${failed} failed.`);
  if (cause) console.log(printable(`${cause.message} ${cause.advice}`));
}
