import type { OutputOf } from '@/lib/model/contract';

export type Cycle = OutputOf<'listCycles'>['items'][number];
export type BackoffPeriod = OutputOf<'listBackoffPeriods'>['items'][number];

export type TimelineEvent = { key: string; at: string } & (
  | { kind: 'cycle'; cycle: Cycle }
  | { kind: 'entered' | 'ended'; period: BackoffPeriod }
);

/** Newest first. A backoff's start or end stands above the cycle that caused it, and none is shown before its cycles are. */
export function timelineOf(cycles: Cycle[], periods: BackoffPeriod[], hasOlderCycles: boolean): TimelineEvent[] {
  const earliest = (hasOlderCycles && cycles.at(-1)?.endedAt) || '';
  const turns = periods.flatMap((period) =>
    (['ended', 'entered'] as const).flatMap((kind) => {
      const at = kind === 'ended' ? period.endedAt : period.startedAt;
      return at && at >= earliest ? [{ key: `${kind}-${period.id}`, at, kind, period }] : [];
    }),
  );
  const runs = cycles.map((cycle) => ({ key: `cycle-${cycle.id}`, at: cycle.endedAt, kind: 'cycle' as const, cycle }));
  return [...turns, ...runs].sort((left, right) => Date.parse(right.at) - Date.parse(left.at));
}
