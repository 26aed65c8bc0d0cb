import { randomUUID } from 'node:crypto';
import { type Channel, findChannel, updateChannel } from '@/db/alerts/channels';
import { dequeueAlerts, type QueuedAlert, queuedAlerts, queueSpan } from '@/db/alerts/outbox';
import { liveInstances } from '@/db/instances';
import { appendLog } from '@/db/records/append';
import type { Db, Tx } from '@/db/store/connection';
import { type Outcome, tryTimeoutMs } from './outcome';
import { digestAt, leastGapMs, paceAfterMessage, retryAt, retryDelayMs, unlessClockWentBack } from './pace';

/** The alerts of one message, with the channel as it was claimed for them. */
export type AlertBatch = { channel: Channel; alerts: QueuedAlert[] };

const claimMs = 3 * tryTimeoutMs;
const mostInDigest = 5000;
/** About an hour of tries. Then a message that the service keeps refusing makes way for those behind it. */
const mostRefusals = 20;

/** The caller is not sending on this channel, so a claim in its own name was left by an earlier run. */
async function claimedUntil(db: Db, { claim }: Channel, instance: string, now: number): Promise<number> {
  if (!claim || claim.instance === instance || unlessClockWentBack(claim.until, now, claimMs) === 0) return 0;
  const isAlive = claim.runId === null || (await liveInstances(db)).some(({ runId }) => runId === claim.runId);
  return isAlive ? claim.until : 0;
}

/** When this instance may send the channel's next message. */
export async function nextBatchAt(db: Db, channel: Channel, instance: string, now: number): Promise<number> {
  const freeAt = Math.max(retryAt(channel, now), await claimedUntil(db, channel, instance, now));
  return freeAt > now || channel.type === 'webhook' ? freeAt : digestAt(channel, await queueSpan(db, channel), now);
}

/** Null if nothing is due, or another instance came first. */
export async function claimBatch(tx: Tx, channelId: string): Promise<AlertBatch | null> {
  const channel = await findChannel(tx, channelId);
  if (!channel?.pending || (await nextBatchAt(tx, channel, tx.instance, tx.now)) > tx.now) return null;
  const alerts = await queuedAlerts(tx, channel, channel.type === 'webhook' ? 1 : mostInDigest);
  const runId = (await liveInstances(tx)).find(({ name }) => name === tx.instance)?.runId ?? null;
  const claim = { token: randomUUID(), instance: tx.instance, runId, until: tx.now + claimMs };
  return { channel: await updateChannel(tx, channel, { claim }), alerts };
}

/** What a try leaves on the channel, be it an alert's or a test's. */
export function traceOf({ isSent, failure }: Outcome, now: number): Partial<Channel> {
  return {
    lastFailure: failure ? { ...failure, at: now } : null,
    ...(isSent && { lastSentAt: now, failures: 0, refusals: 0, notBefore: 0 }),
  };
}

async function afterSending(tx: Tx, channel: Channel, batch: AlertBatch): Promise<Partial<Channel>> {
  const sent = await dequeueAlerts(tx, channel, batch.alerts.at(-1)?.seq ?? 0);
  return {
    pending: channel.pending - sent,
    dropped: Math.max(0, channel.dropped - batch.channel.dropped),
    ...(channel.type !== 'webhook' && {
      notBefore: tx.now + leastGapMs,
      pacedUntil: paceAfterMessage(channel, tx.now),
    }),
  };
}

async function afterFailing(tx: Tx, channel: Channel, batch: AlertBatch, outcome: Outcome): Promise<Partial<Channel>> {
  const isGone = outcome.failure?.code === 'gone';
  if (channel.failures === 0 || isGone) {
    await appendLog(tx, null, { code: 'alert-failed', channel: channel.name, detail: outcome.failure?.detail ?? '' });
  }
  if (isGone) return { enabled: false };
  const failures = channel.failures + 1;
  const refusals = channel.refusals + (outcome.isMessageRefused ? 1 : 0);
  const notBefore = tx.now + retryDelayMs(failures, outcome.retryAfterSeconds);
  if (refusals < mostRefusals && !outcome.isFinal) return { failures, refusals, notBefore };
  const dropped = await dequeueAlerts(tx, channel, batch.alerts.at(-1)?.seq ?? 0);
  return { failures, refusals: 0, notBefore, pending: channel.pending - dropped, dropped: channel.dropped + dropped };
}

/** Records the outcome and gives up the claim. A try with no outcome was cut short by a stop, and counts for nothing. */
export async function endBatch(tx: Tx, batch: AlertBatch, outcome: Outcome | null): Promise<void> {
  const channel = await findChannel(tx, batch.channel.id);
  // Whoever took the claim over is sending the same alerts, and records that.
  if (!channel || channel.claim?.token !== batch.channel.claim?.token) return;
  // A failure says nothing about settings that were saved after the try began.
  const isStale = !outcome?.isSent && channel.sealedSecrets !== batch.channel.sealedSecrets;
  if (!outcome || isStale) return void (await updateChannel(tx, channel, { claim: null }));
  const change = outcome.isSent
    ? await afterSending(tx, channel, batch)
    : await afterFailing(tx, channel, batch, outcome);
  await updateChannel(tx, channel, { ...traceOf(outcome, tx.now), ...change, claim: null });
}
