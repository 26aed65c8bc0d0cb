import { type Direction, directions } from '@/lib/model/port';
import type { BackoffPolicy } from '@/lib/model/settings';
import { pauseSeconds } from './ladder';
import { type Backoff, type EarlyReason, type Fault, healthy, pausedUntil, type Standing } from './standing';
import type { Verdict } from './verdict';

/** The automated cycles of one run. Those that follow a pause are judged together. */
export type Verdicts = Partial<Record<Direction, Verdict>>;

type Notice = { kind: 'paused'; backoff: Backoff & { resumeAt: number } } | { kind: 'ended'; direction: Direction };

type Judgement = { standing: Standing; notice: Notice | null };

type Failed = { direction: Direction; fault: Fault };

/** Entering, staying in and leaving backoff: how one instance stands after an automated run. */
export function judge(
  standing: Standing,
  verdicts: Verdicts,
  policy: BackoffPolicy,
  now: number,
  early?: EarlyReason,
): Judgement {
  const { backoff } = standing;
  const failed = failuresOf(verdicts);
  if (backoff) {
    const direction = endedBy(backoff, verdicts);
    if (direction) return { standing: healthy, notice: { kind: 'ended', direction } };
    if (backoff.resumeAt !== null) return judgeAfterPause(standing, backoff, failed[0], policy, now, early);
  }

  const streaks = {
    send: streakAfter(standing.streaks.send, verdicts.send),
    receive: streakAfter(standing.streaks.receive, verdicts.receive),
  };
  const tripped = failed.find(({ direction }) => streaks[direction] >= policy.threshold);
  const counted = backoff && failed[0] ? { ...backoff, ...failed[0].fault, failures: backoff.failures + 1 } : backoff;
  if (!tripped) return { standing: { streaks, backoff: counted }, notice: null };

  const { direction, fault } = tripped;
  return pause(
    { ...(counted ?? { since: now, direction, failures: streaks[direction], pauses: 0 }), ...fault },
    policy,
    now,
  );
}

function failuresOf(verdicts: Verdicts): Failed[] {
  return directions.flatMap((direction) => {
    const verdict = verdicts[direction];
    return verdict?.result === 'failed' ? [{ direction, fault: verdict.fault }] : [];
  });
}

function endedBy(backoff: Backoff, { send, receive }: Verdicts): Direction | null {
  if (send?.result === 'success') return 'send';
  return backoff.direction === 'receive' && receive && receive.result !== 'failed' ? 'receive' : null;
}

function streakAfter(streak: number, verdict: Verdict | undefined): number {
  if (!verdict || verdict.result === 'only-suspects') return streak;
  return verdict.result === 'failed' ? streak + 1 : 0;
}

function judgeAfterPause(
  standing: Standing,
  backoff: Backoff,
  failed: Failed | undefined,
  policy: BackoffPolicy,
  now: number,
  early: EarlyReason | undefined,
): Judgement {
  if (!failed) return { standing: { ...standing, backoff: { ...backoff, resumeAt: null } }, notice: null };
  if (!pausedUntil(standing, now))
    return pause({ ...backoff, ...failed.fault, failures: backoff.failures + 1 }, policy, now);
  // An early run that fails costs the port nothing but a wait for the next one, which grows unless a deadline asks.
  const earlyRun = { lastAt: now, failed: backoff.earlyRun.failed + Number(early !== 'deadline') };
  return { standing: { ...standing, backoff: { ...backoff, ...failed.fault, earlyRun } }, notice: null };
}

function pause(before: Omit<Backoff, 'resumeAt' | 'earlyRun'>, policy: BackoffPolicy, now: number): Judgement {
  const pauses = before.pauses + 1;
  const backoff = {
    ...before,
    pauses,
    resumeAt: now + pauseSeconds(policy, pauses) * 1000,
    earlyRun: { lastAt: now, failed: 0 },
  };
  return { standing: { streaks: healthy.streaks, backoff }, notice: { kind: 'paused', backoff } };
}
