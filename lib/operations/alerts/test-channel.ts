import { findChannel, requireChannel, updateChannel } from '@/db/alerts/channels';
import { appendAudit } from '@/db/records/append';
import { traceOf } from '@/lib/alerts/claims';
import { deliver } from '@/lib/alerts/deliver';
import type { Handler } from '../context';
import { failureMessage } from './channel-view';

/** Goes straight out, past the outbox, even on a channel that is off. If it arrives, what waits follows at once. */
export const testAlertChannel: Handler<'testAlertChannel'> = async ({ store, by, words, signal }, { id }) => {
  const tested = await requireChannel(store.read, id);
  const outcome = await deliver(store, tested, [], signal);
  await store.write(async (tx) => {
    const channel = await findChannel(tx, id);
    // A test that was cancelled says nothing about the channel.
    if (channel && (outcome.isSent || !signal?.aborted)) await updateChannel(tx, channel, traceOf(outcome, tx.now));
    await appendAudit(tx, by, 'channel-tested', null, { name: tested.name });
  });
  const { isSent, failure } = outcome;
  return failure
    ? { ok: false, message: failureMessage(failure, words), ...(isSent && { isPartial: true }) }
    : { ok: true };
};
