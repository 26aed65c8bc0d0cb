import type { Cause } from '@/lib/model/cause';
import type { FileView } from '@/lib/model/contract/files';
import { isHeld } from '@/lib/model/port';
import { isAutomated, nextRunAt, waitsForLogin } from './next-run';
import { pausedUntil } from './standing';
import type { PortFacts } from './state';

export type Wait = Omit<NonNullable<FileView['waiting']>, 'until'> & { until: number | null };

type UnsentFile = { dueAt: number; retryAt: number | null; cause: Cause | null };

/** Why a file that is not on its way, and behind no other, waits. Of several reasons, it is the one that ends last. */
export function waitOf(port: PortFacts, file: UnsentFile, liveInstances: string[], now: number): Wait {
  if (file.cause?.code === 'receipt-awaited') return { reason: 'receipt', until: file.retryAt };
  if (port.missingSettings) return { reason: 'incomplete', until: null };
  if (!isAutomated(port, 'send')) return { reason: 'off', until: null };
  const ownTime = Math.max(file.dueAt, file.retryAt ?? 0);
  const withThisFile = { ...port, state: { ...port.state, sendDueAt: ownTime } };
  const needsLogin = waitsForLogin(port, 'send');
  const nextAt = nextRunAt(withThisFile, needsLogin ? 'receive' : 'send', liveInstances, now);
  const until = Math.max(nextAt ?? now, ownTime);

  if (until === port.hold?.until && isHeld(port.hold, until - 1) && until > now) return { reason: 'held', until };
  if (until > now && until === file.dueAt) return { reason: 'scheduled', until };
  const pauseEnds = liveInstances.map((instance) => pausedUntil(port.standings.get(instance), now));
  if (pauseEnds.includes(until)) return { reason: 'paused', until };
  if (needsLogin) return { reason: 'login', until };
  if (file.cause?.code === 'name-taken' && until === Math.max(ownTime, now)) return { reason: 'name-taken', until };
  return until > now ? { reason: 'retry', until } : { reason: 'queued', until: null };
}
