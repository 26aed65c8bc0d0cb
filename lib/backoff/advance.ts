import type { Cause } from '@/lib/model/cause';
import type { BackoffEndReason } from '@/lib/model/log-entry';
import type { Automation, Direction } from '@/lib/model/port';
import type { BackoffPolicy } from '@/lib/model/settings';
import { type Cycle, hasLoggedIn, wasRefusedLogin } from './cycle';
import { judge, type Verdicts } from './judge';
import { afterAutomatedCycle, afterManualCycle, withoutWaits, withReceiveDue, withShiftedWaits } from './progress';
import { type Backoff, type EarlyReason, healthy, pausedUntil, type Standing } from './standing';
import { type AutomationState, firstReceive } from './state';

export type BackoffState = { progress: AutomationState; standings: Map<string, Standing> };

export type Policy = { backoff: BackoffPolicy; automation: Automation };

export type PortEvent =
  /** With `early`, it began during a pause, on purpose. */
  | { kind: 'automated-run'; instance: string; cycles: Cycle[]; early?: EarlyReason }
  | { kind: 'manual-run'; instance: string; cycle: Cycle }
  /** Existing files were skipped. That moves none, so all that it can show is that the login works. */
  | { kind: 'source-skipped'; cycle: Cycle }
  /** The policy is the one just saved. */
  | { kind: 'saved'; isRescheduled: Record<Direction, boolean> }
  /** A file that could not be fetched is wanted again. */
  | { kind: 'source-requeued' }
  | { kind: 'clock-set-back'; byMs: number };

/** What operators are told of. */
export type Notice =
  | { kind: 'login-refused'; direction: Direction; cause: Cause }
  | { kind: 'paused'; backoff: Backoff & { resumeAt: number } }
  /** On the instance that ran the port. */
  | { kind: 'ended'; reason: BackoffEndReason }
  /** On every instance, live or not, whether it was in backoff or not. */
  | { kind: 'reset'; reason: BackoffEndReason };

/** `standings` holds those that changed. After a `reset`, all are healthy. */
export type Transition = BackoffState & { notices: Notice[] };

/** Every change to a port's backoff and waits is decided here. */
export function advance(state: BackoffState, event: PortEvent, policy: Policy, now: number): Transition {
  const { progress } = state;
  switch (event.kind) {
    case 'automated-run':
      return afterAutomatedRun(state, event, policy, now);
    case 'manual-run':
      return afterManualRun(state, event, now);
    case 'source-skipped':
      return quietly(hasLoggedIn(event.cycle) ? { ...progress, loginRefused: null } : progress);
    case 'saved':
      return reset(rescheduled(progress, event.isRescheduled, policy.automation, now), 'saved', now);
    case 'source-requeued':
      return quietly(withReceiveDue(progress, now));
    case 'clock-set-back':
      return quietly(
        withShiftedWaits(progress, event.byMs),
        [...state.standings].map(([instance, standing]) => [instance, shifted(standing, event.byMs)]),
      );
  }
}

function quietly(progress: AutomationState, standings: [string, Standing][] = []): Transition {
  return { progress, standings: new Map(standings), notices: [] };
}

function reset(progress: AutomationState, reason: BackoffEndReason, now: number): Transition {
  return { progress: withoutWaits(progress, now), standings: new Map(), notices: [{ kind: 'reset', reason }] };
}

function afterAutomatedRun(
  state: BackoffState,
  { instance, cycles, early }: PortEvent & { kind: 'automated-run' },
  policy: Policy,
  now: number,
): Transition {
  let { progress } = state;
  const notices: Notice[] = [];
  const verdicts: Verdicts = {};
  for (const cycle of cycles) {
    const { direction, portFault: cause } = cycle;
    if (cause && wasRefusedLogin(cycle) && !progress.loginRefused)
      notices.push({ kind: 'login-refused', direction, cause });
    progress = afterAutomatedCycle(progress, cycle, policy.automation, now);
    verdicts[direction] = cycle.verdict ?? undefined;
  }

  const before = state.standings.get(instance) ?? healthy;
  // Sends that failed during a long receive began this pause. The receive's end must not cut it short.
  if (pausedUntil(before, now) && !early) return { progress, standings: new Map(), notices };
  const { standing, notice } = judge(before, verdicts, policy.backoff, now, early);
  if (notice)
    notices.push(notice.kind === 'ended' ? { kind: 'ended', reason: `automated-${notice.direction}` } : notice);
  return { progress, standings: new Map([[instance, standing]]), notices };
}

/** One that moves a file ends backoff. One that fails changes only the cause that is shown. */
function afterManualRun(
  state: BackoffState,
  { instance, cycle }: PortEvent & { kind: 'manual-run' },
  now: number,
): Transition {
  const { direction, verdict, succeeded } = cycle;
  const progress = afterManualCycle(state.progress, cycle, now);
  if (succeeded > 0) return reset(progress, `manual-${direction}`, now);
  const standing = state.standings.get(instance);
  if (verdict?.result !== 'failed' || standing?.backoff?.direction !== direction) return quietly(progress);
  return quietly(progress, [[instance, { ...standing, backoff: { ...standing.backoff, ...verdict.fault } }]]);
}

function rescheduled(
  progress: AutomationState,
  { send, receive }: Record<Direction, boolean>,
  automation: Automation,
  now: number,
): AutomationState {
  const { anchors, nextReceive } = progress;
  return {
    ...progress,
    anchors: { send: send ? now : anchors.send, receive: receive ? now : anchors.receive },
    nextReceive: receive ? firstReceive(automation, now) : nextReceive,
  };
}

function shifted(standing: Standing, byMs: number): Standing {
  const { backoff } = standing;
  if (!backoff) return standing;
  const earlyRun = { ...backoff.earlyRun, lastAt: backoff.earlyRun.lastAt + byMs };
  return { ...standing, backoff: { ...backoff, earlyRun, resumeAt: backoff.resumeAt && backoff.resumeAt + byMs } };
}
