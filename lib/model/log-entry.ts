import type { Agent } from './actor';
import type { Cause } from './cause';
import type { MdnModifier } from './contract/as2';
import type { LeftOutEntry } from './left-out';
import type { Direction } from './port';

export const logLevels = ['info', 'warning', 'error'] as const;
export type LogLevel = (typeof logLevels)[number];

export const backoffEndReasons = [
  'manual-send',
  'manual-receive',
  'saved',
  'automated-send',
  'automated-receive',
  'deleted',
] as const;
export type BackoffEndReason = (typeof backoffEndReasons)[number];

/** Why a request to `/as2` was refused: for its names, as a receipt, or with an error modifier of RFC 4130 and 5402. */
export type As2Refusal = 'unknown-names' | 'receipt-host' | 'receipt' | MdnModifier;

/** A line of the application log: a code and values, so that each reader sees their own language and time zone. */
export type LogEntry =
  | { code: 'backoff-paused'; failures: number; resumeAt: number; cause: Cause }
  | { code: 'backoff-ended'; reason: BackoffEndReason; by: Agent }
  | { code: 'login-refused'; direction: Direction; cause: Cause }
  | { code: 'file-error'; name: string; fileId: string; cause: Cause }
  | { code: 'content-damaged'; name: string; fileId: string }
  | { code: 'files-interrupted'; count: number }
  | { code: 'source-skipped'; count: number }
  | ({ code: 'source-left-out' } & LeftOutEntry)
  | { code: 'source-not-removed'; name: string; cause: Cause }
  | { code: 'hold-set'; from: number; until: number; reason: string }
  | { code: 'as2-refused'; refusal: As2Refusal; address: string; detail: string }
  | { code: 'as2-receipt-unposted'; messageId: string; cause: Cause }
  | { code: 'hold-lifted' }
  | { code: 'deadline-at-risk' | 'deadline-missed' | 'deadline-late'; name: string; dueAt: number }
  | { code: 'instance-started'; version: string }
  | { code: 'instance-stopped' }
  | { code: 'instance-lost'; name: string }
  | { code: 'restore-detected'; count: number }
  | { code: 'restore-released' }
  | { code: 'disk-low'; freeBytes: number }
  | { code: 'disk-recovered' }
  | { code: 'clock-jumped'; seconds: number }
  | { code: 'engine-fault'; detail: string }
  | { code: 'alert-failed'; channel: string; detail: string };

export const levelOfEntry: Record<LogEntry['code'], LogLevel> = {
  'backoff-paused': 'warning',
  'backoff-ended': 'info',
  'login-refused': 'error',
  'file-error': 'error',
  'content-damaged': 'error',
  'files-interrupted': 'info',
  'source-skipped': 'info',
  'source-left-out': 'warning',
  'source-not-removed': 'error',
  'hold-set': 'info',
  'hold-lifted': 'info',
  'deadline-at-risk': 'warning',
  'deadline-missed': 'error',
  'deadline-late': 'info',
  'as2-refused': 'warning',
  'as2-receipt-unposted': 'error',
  'instance-started': 'info',
  'instance-stopped': 'info',
  'instance-lost': 'warning',
  'restore-detected': 'warning',
  'restore-released': 'info',
  'disk-low': 'error',
  'disk-recovered': 'info',
  'clock-jumped': 'warning',
  'engine-fault': 'error',
  'alert-failed': 'error',
};
