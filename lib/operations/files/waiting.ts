import type { StoredPort } from '@/db/ports/load';
import type { FileRow } from '@/db/queue/enqueue';
import { skippedUntil } from '@/lib/engine/scheduling/forecast';
import { dueTimes } from '@/lib/engine/scheduling/plan';
import type { FileView } from '@/lib/model/contract/files';
import { isHeld } from '@/lib/model/port';

export type Wait = { reason: NonNullable<FileView['waiting']>['reason']; until: number | null };

/** When the port next tries to send after a failure. A refused login holds up the other direction too. */
function portRetryAt(port: StoredPort): number | null {
  const { loginRefused, send } = port.state.progress;
  return (loginRefused === 'receive' ? dueTimes(port).receive : null) ?? send.retryAt;
}

/** Tells why each of a port's Unsent files waits. Of several reasons with a time, it is the one that ends last. */
export function waitsOn(port: StoredPort, liveInstances: string[], now: number): (file: FileRow) => Wait {
  const inFlight = new Set(port.state.inFlight);
  const resumeAt = skippedUntil(port, liveInstances, now);
  const ofPort: Wait = resumeAt ? { reason: 'paused', until: resumeAt } : { reason: 'retry', until: portRetryAt(port) };
  return ({ seq, dueAt, retryAt }) => {
    if (inFlight.has(seq)) return { reason: 'sending', until: null };
    if (!port.canSend || port.options.automation.send === 'off') return { reason: 'off', until: null };
    const waits: Wait[] = [ofPort, { reason: 'scheduled', until: dueAt }, { reason: 'retry', until: retryAt }];
    const last = waits.reduce((longest, wait) => ((wait.until ?? 0) > (longest.until ?? 0) ? wait : longest));
    const freeAt = Math.max(last.until ?? 0, now);
    const { hold } = port;
    if (isHeld(hold, freeAt) || (last.reason === 'paused' && isHeld(port.hold, now)))
      return { reason: 'held', until: port.hold?.until ?? null };
    return freeAt > now ? last : { reason: 'queued', until: null };
  };
}
