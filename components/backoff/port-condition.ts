import type { CauseView } from '@/lib/model/cause';
import type { PortView } from '@/lib/model/contract/port-view';
import type { Direction } from '@/lib/model/port';

export type Trouble = { cause: CauseView | null; direction: Direction; nextRunAt: string | null };

/** What a port's status comes down to for the person who looks at it. */
export type PortCondition =
  | { kind: 'held'; until: string }
  | ({ kind: 'paused'; instances: number } & Trouble)
  /** In backoff, but no longer skipped. */
  | ({ kind: 'recovering' } & Trouble)
  | ({ kind: 'failing'; failures: number } & Trouble)
  | { kind: 'running' | 'idle' };

export function conditionOf(status: PortView['status']): PortCondition {
  if (status.state === 'held' && status.hold) return { kind: 'held', until: status.hold.until };
  const resumeAt = earliest(status.backoff.map((row) => row.resumeAt));
  const row = status.backoff.find((candidate) => candidate.resumeAt === resumeAt);
  if (row) {
    const { cause, direction } = row;
    const instances = status.backoff.filter((candidate) => candidate.resumeAt !== null).length;
    if (resumeAt) return { kind: 'paused', instances, cause, direction, nextRunAt: resumeAt };
    const nextRunAt = earliest([status.send.nextRunAt, status.receive.nextRunAt]);
    return { kind: 'recovering', cause, direction, nextRunAt };
  }
  const direction = status.receive.failures > status.send.failures ? 'receive' : 'send';
  const { failures, lastCause, nextRunAt } = status[direction];
  if (failures > 0) return { kind: 'failing', failures, cause: lastCause, direction, nextRunAt };
  return { kind: status.state === 'running' ? 'running' : 'idle' };
}

function earliest(instants: (string | null)[]): string | null {
  return instants.filter((instant) => instant !== null).sort()[0] ?? null;
}
