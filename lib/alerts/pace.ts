import type { Channel } from '@/db/alerts/channels';
import type { QueueSpan } from '@/db/alerts/outbox';

const minuteMs = 60_000;

/** A digest closes when no alert has come for this long, or at the latest when its first has waited the longest. */
const quietMs = 2000;
const longestGatherMs = 10_000;

/** After so many messages in quick succession, one a minute follows. A refused login has as many again in reserve. */
const burst = 5;

const longestRetryMs = 5 * minuteMs;
const longestWaitMs = 60 * minuteMs;

/** Slack takes one message a second. */
export const leastGapMs = 1500;

/** Instances follow the database's clock, but not to the millisecond. */
const clockSlackMs = 1000;

/** A time further ahead than it can ever be set shows that the clock has gone back, and counts as past. */
export function unlessClockWentBack(at: number, now: number, mostAheadMs: number): number {
  return at > now + mostAheadMs + clockSlackMs ? 0 : at;
}

export function retryAt({ notBefore }: Pick<Channel, 'notBefore'>, now: number): number {
  return unlessClockWentBack(notBefore, now, longestWaitMs);
}

function paceOf({ pacedUntil }: Pick<Channel, 'pacedUntil'>, now: number): number {
  return unlessClockWentBack(pacedUntil, now, 4 * burst * minuteMs);
}

/** When a mail or chat channel sends what it holds. That is at most 11 in any minute, and the strictest take 20. */
export function digestAt(channel: Pick<Channel, 'pacedUntil'>, span: QueueSpan, now: number): number {
  const gatheredAt = Math.min((span.newestAt ?? 0) + quietMs, (span.oldestAt ?? 0) + longestGatherMs);
  const allowedAt = (messages: number): number => paceOf(channel, now) - (messages - 1) * minuteMs;
  const usualAt = Math.max(unlessClockWentBack(gatheredAt, now, quietMs), allowedAt(burst));
  if (span.loginRefusedAt === null) return usualAt;
  return Math.min(
    usualAt,
    Math.max(unlessClockWentBack(span.loginRefusedAt + quietMs, now, quietMs), allowedAt(2 * burst)),
  );
}

export function paceAfterMessage(channel: Pick<Channel, 'pacedUntil'>, now: number): number {
  return Math.max(paceOf(channel, now), now) + minuteMs;
}

/** 2, 4, 8 … seconds, up to five minutes. A service that asks for longer gets it, up to an hour. */
export function retryDelayMs(failures: number, askedSeconds = 0): number {
  return Math.max(Math.min(1000 * 2 ** failures, longestRetryMs), Math.min(askedSeconds * 1000, longestWaitMs));
}
