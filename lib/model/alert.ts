import type { Cause } from './cause';
import type { DeadlineEvent } from './deadline';
import type { KeyKind } from './key';
import type { BackoffEndReason } from './log-entry';
import type { Direction } from './port';

/** Something that operators are told of. It is stored in the commit that makes it true. */
export type AlertEvent =
  | DeadlineEvent
  | {
      event: 'backoff.entered';
      instance: string;
      failures: number;
      resumeAt: number;
      cause: Cause;
      filesWaiting: number;
      /** These three are missing from alerts that version 0.1.0 stored. */
      incidentId?: number;
      since?: number;
      /** Backoff was ended, as by a save, and has begun again with no success between. */
      isSameIncident?: boolean;
    }
  /** A new incident on a port that has not left backoff since the last, so that no `backoff.entered` comes. */
  | { event: 'incident.recurred'; incidentId: number; since: number; cause: Cause; filesWaiting: number }
  | { event: 'incident.reminder'; incidentId: number; since: number; cause: Cause; filesWaiting: number }
  | {
      event: 'incident.resolved';
      incidentId: number;
      reason: 'recovered' | 'deleted';
      since: number;
      durationMs: number;
      pausedMs: number;
      filesWaited: number;
      /** The instances on which the port is still in backoff. */
      pausedOn: string[];
    }
  | { event: 'backoff.ended'; reason: BackoffEndReason; durationMs: number; filesWaited: number }
  /** For `tls`, it is the certificate of a partner's server, and `name` is the host. */
  | { event: 'key.expiring'; kind: KeyKind | 'tls'; name: string; fingerprint: string; expiresAt: number; days: number }
  | { event: 'login.refused'; direction: Direction; cause: Cause }
  | { event: 'files.error'; count: number; names: string[]; cause: Cause }
  | { event: 'files.unrouted'; count: number; names: string[] }
  | { event: 'files.blocked'; count: number; names: string[]; cause: Cause }
  | { event: 'limit.oldest-unsent'; since: number; limitSeconds: number; filesWaiting: number }
  | { event: 'limit.nothing-received'; since: number; limitSeconds: number };

/** Each event's name in the catalogue. */
export const keyOfEvent = {
  'backoff.entered': 'entered',
  'backoff.ended': 'ended',
  'incident.recurred': 'recurred',
  'incident.reminder': 'reminder',
  'incident.resolved': 'resolved',
  'deadline.at-risk': 'atRisk',
  'deadline.missed': 'missed',
  'deadline.late': 'late',
  'login.refused': 'login',
  'key.expiring': 'expiring',
  'files.error': 'error',
  'files.blocked': 'blocked',
  'files.unrouted': 'unrouted',
  'limit.oldest-unsent': 'unsent',
  'limit.nothing-received': 'silent',
} as const satisfies Record<AlertEvent['event'], string>;

export const alertEvents = Object.keys(keyOfEvent) as AlertEvent['event'][];
