import type { Cause } from '@/lib/model/cause';
import type { UnmetDeadline } from '@/lib/model/deadline';
import type { Automation, Direction, Hold, PortOptions } from '@/lib/model/port';
import { nextRunAfter } from '@/lib/model/schedule';
import type { BackoffPolicy } from '@/lib/model/settings';
import type { Standing } from './standing';
import type { CycleResult } from './verdict';

// These are stored as JSON. The optional fields are missing from data that version 0.1.0 wrote.

type DirectionState = {
  /** These three are of the last automated cycle. */
  lastResult: CycleResult | null;
  lastRunAt: number | null;
  lastCause: Cause | null;
  /** Set by a cycle that failed or stopped early: the direction runs again then, neither sooner nor later. */
  retryAt: number | null;
  /** A manual run that came after the last automated one. */
  manualRun?: { result: CycleResult; at: number; cause: Cause | null };
};

/** What automation remembers of a port, for the whole cluster. */
export type AutomationState = Record<Direction, DirectionState> & {
  /** When each schedule was set. */
  anchors: Record<Direction, number>;
  /** A follow-up comes back for files that had not settled, and earns no follow-up of its own. */
  nextReceive: { at: number; isFollowUp: boolean } | null;
  /** Only this direction runs until a login works. */
  loginRefused: Direction | null;
  /** When a file last went. Unset once another has failed since. */
  lastDeliveryAt?: number;
  /** The last send failed, and tried only this file. */
  loneFile?: { id: string; name: string };
};

/** `both` is a send that began during a long receive. */
export type Running = Direction | 'both';

/** What the rules read of a stored port. */
export type PortFacts = {
  canSend: boolean;
  canReceive: boolean;
  hold: Hold | null;
  /** The settings that an import left blank, or null. */
  missingSettings: string[] | null;
  options: Pick<PortOptions, 'automation' | 'backoffPolicy'>;
  state: {
    progress: AutomationState;
    sendDueAt: number | null;
    running: Running | null;
    unmetDeadlines: UnmetDeadline[] | null;
  };
  /** Of live instances only, by name. One that is missing is healthy. */
  standings: Map<string, Standing>;
};

/** The global policy with the port's overrides. */
export function policyOf(port: Pick<PortFacts, 'options'>, globalPolicy: BackoffPolicy): BackoffPolicy {
  return { ...globalPolicy, ...port.options.backoffPolicy };
}

export function firstReceive({ receiveSchedule }: Automation, now: number): AutomationState['nextReceive'] {
  return receiveSchedule && { at: nextRunAfter(receiveSchedule, now, now), isFollowUp: false };
}

export function initialState(automation: Automation, now: number): AutomationState {
  const neverRun: DirectionState = { lastResult: null, lastRunAt: null, lastCause: null, retryAt: null };
  return {
    send: neverRun,
    receive: neverRun,
    anchors: { send: now, receive: now },
    nextReceive: firstReceive(automation, now),
    loginRefused: null,
  };
}
