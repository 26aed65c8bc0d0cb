import { createHash } from 'node:crypto';
import { type PortInBackoff, portsInBackoff } from '@/db/ports/backoff-groups';
import type { Store } from '@/db/store/store';
import { wordsFor } from '@/lib/i18n/words';
import type { Cause } from '@/lib/model/cause';

export type BackoffGroup = { id: string; host: string; cause: Cause; ports: PortInBackoff[] };

/**
 * Ports share a group if they have one host and the very same diagnosis, with its HTTP status or folder. That is taken
 * in English, so that a group has one id for every reader. Largest first.
 */
export async function backoffGroups({ read, clock }: Store): Promise<BackoffGroup[]> {
  const words = wordsFor('en', 'UTC');
  const groups = new Map<string, BackoffGroup>();
  for (const port of await portsInBackoff(read, clock.now())) {
    const { host, cause } = port;
    const key = `${host}\n${cause.code}\n${words.cause(cause).message}`;
    const group = groups.get(key);
    if (!group)
      groups.set(key, { id: createHash('sha256').update(key).digest('hex').slice(0, 16), host, cause, ports: [port] });
    else if (group.ports.at(-1)?.id !== port.id) group.ports.push(port);
  }
  return [...groups]
    .sort(([keyA, a], [keyB, b]) => b.ports.length - a.ports.length || (keyA < keyB ? -1 : 1))
    .map(([, group]) => group);
}
