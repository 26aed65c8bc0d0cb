import { callRemotely } from './call-remotely';
import type { RemoteFlags } from './options';
import { printJson } from './print';

export async function release(flags: RemoteFlags): Promise<void> {
  const outcome = await callRemotely<'releaseRestore'>(flags, '/restore/release', { method: 'POST' });
  if (flags.json) printJson(outcome);
  else console.log(outcome.released ? 'Released. Files move again.' : 'No restored copy was waiting to be released.');
}
