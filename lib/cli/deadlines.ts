import type { DeadlineView } from '@/lib/model/contract/deadlines';
import { listRemotely, portFailureStatus } from './call-remotely';
import type { RemoteFlags } from './options';
import { printJson, printTable } from './print';

function rowOf({ portId, name, direction, dueAt, state, files, atLeast }: DeadlineView): string[] {
  return [portId, name, direction, dueAt, state, `${files} of ${atLeast}`];
}

export async function listDeadlines(portId: string | undefined, flags: RemoteFlags): Promise<void> {
  const deadlines = (
    await listRemotely<'listDeadlines'>(flags, '/deadlines', { open: 'true', ...(portId && { portId }) })
  ).reverse();
  if (deadlines.some(({ state }) => state === 'at-risk' || state === 'missed')) process.exitCode = portFailureStatus;
  if (flags.json) printJson(deadlines);
  else if (deadlines.length === 0) console.log('No deadline is set.');
  else printTable(['PORT', 'DEADLINE', 'DIRECTION', 'DUE', 'STATE', 'FILES'], deadlines.map(rowOf));
}
