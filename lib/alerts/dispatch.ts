import { setMaxListeners } from 'node:events';
import { channelsWithAlerts } from '@/db/alerts/channels';
import { type Routine, type RoutineOptions, startRoutine } from '@/db/routine';
import { isTransient, reportUnlessTransient } from '@/db/store/errors';
import { type AlertBatch, claimBatch, endBatch, nextBatchAt } from './claims';
import { deliver } from './deliver';
import type { Outcome } from './outcome';

const stopGraceMs = 3000;
const afterFaultMs = 15_000;

/** Sends what the outbox holds: one message at a time on each channel, and the channels side by side. */
export function startDispatch(options: RoutineOptions): Routine {
  const { store, onFault } = options;
  const sending = new Map<string, Promise<void>>();
  const restingUntil = new Map<string, number>();
  const cutOff = new AbortController();
  setMaxListeners(0, cutOff.signal);

  /** While the database is away this keeps trying, since a message that it forgot would be sent again. */
  async function record(batch: AlertBatch, outcome: Outcome | null, stopping: AbortSignal): Promise<AlertBatch | null> {
    for (;;) {
      try {
        return await store.write(async (tx) => {
          await endBatch(tx, batch, outcome);
          return stopping.aborted ? null : claimBatch(tx, batch.channel.id);
        });
      } catch (error) {
        if (!isTransient(error) || stopping.aborted) throw error;
        await new Promise((resolve) => setTimeout(resolve, 1000));
      }
    }
  }

  async function drain(channelId: string, stopping: AbortSignal): Promise<void> {
    let batch = await store.write((tx) => claimBatch(tx, channelId));
    while (batch) {
      const outcome = await deliver(store, batch.channel, batch.alerts, cutOff.signal);
      batch = await record(batch, cutOff.signal.aborted && !outcome.isSent ? null : outcome, stopping);
    }
  }

  function startDraining(channelId: string, stopping: AbortSignal): void {
    restingUntil.delete(channelId);
    const draining = drain(channelId, stopping).catch((error) => {
      restingUntil.set(channelId, store.clock.now() + afterFaultMs);
      reportUnlessTransient(error, onFault);
    });
    sending.set(
      channelId,
      draining.finally(() => {
        sending.delete(channelId);
        routine.wake();
      }),
    );
  }

  async function pass(stopping: AbortSignal): Promise<number | null> {
    let nextAt = Infinity;
    for (const channel of await channelsWithAlerts(store.read)) {
      if (sending.has(channel.id)) continue;
      const now = store.clock.now();
      const dueAt = Math.max(
        await nextBatchAt(store.read, channel, store.instance, now),
        restingUntil.get(channel.id) ?? 0,
      );
      if (dueAt > now) nextAt = Math.min(nextAt, dueAt);
      else if (!stopping.aborted) startDraining(channel.id, stopping);
    }
    return Number.isFinite(nextAt) ? nextAt : null;
  }

  const routine = startRoutine(options, {
    pass,
    wakesOn: ({ topics }) => topics.includes('alerts') || topics.includes('instances'),
  });

  async function idle(): Promise<void> {
    await routine.idle();
    while (sending.size > 0) {
      await Promise.all(sending.values());
      await routine.idle();
    }
  }

  return {
    wake: routine.wake,
    idle,
    async stop() {
      await routine.stop();
      const grace = setTimeout(() => cutOff.abort(), stopGraceMs);
      await idle();
      clearTimeout(grace);
    },
  };
}
