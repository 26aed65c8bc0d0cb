import { randomUUID } from 'node:crypto';
import { listChannels } from '@/db/alerts/channels';
import {
  alertPorts,
  clearRaisedAlerts,
  enqueueAlerts,
  type RaisedAlert,
  raisedAlerts,
  raisedBatchSize,
} from '@/db/alerts/outbox';
import { type Routine, type RoutineOptions, startRoutine } from '@/db/routine';
import type { Tx } from '@/db/store/connection';
import { noticesFor } from './filter';

/** How long files that end as Error, or fit no route, wait for others. Any other alert takes them along at once. */
const groupFilesMs = 2000;
const mostNames = 10;

type Alert = RaisedAlert['alert'];

const isGrouped = (alert: Alert | undefined): alert is Alert & { event: 'files.error' | 'files.unrouted' } =>
  alert?.event === 'files.error' || alert?.event === 'files.unrouted';

const kindOf = (alert: Alert): string => `${alert.event} ${'cause' in alert ? alert.cause.code : ''}`;

/** Joins each port's runs of such alerts. Its other alerts keep their places between them. */
function grouped(raised: RaisedAlert[]): RaisedAlert[] {
  const lastOfPort = new Map<string, Alert>();
  return raised.filter(({ portId, alert }) => {
    const last = lastOfPort.get(portId);
    if (isGrouped(alert)) alert.names = alert.names.slice(0, mostNames);
    if (isGrouped(alert) && isGrouped(last) && kindOf(last) === kindOf(alert)) {
      last.count += alert.count;
      last.names = [...last.names, ...alert.names].slice(0, mostNames);
      return false;
    }
    lastOfPort.set(portId, alert);
    return true;
  });
}

async function handToChannels(tx: Tx): Promise<void> {
  const raised = await raisedAlerts(tx);
  const last = raised.at(-1);
  if (!last) return;
  const ports = await alertPorts(tx, [...new Set(raised.map(({ portId }) => portId))]);
  const notices = grouped(raised).map(({ at, portId, alert, deletedPort }) => {
    const port = deletedPort ?? ports.get(portId) ?? { id: portId, host: '', contact: '', isSample: false };
    return { id: randomUUID(), at, port, alert };
  });
  for (const channel of await listChannels(tx)) {
    const wanted = channel.enabled ? noticesFor(channel, notices) : [];
    if (wanted.length > 0) await enqueueAlerts(tx, channel, wanted);
  }
  await clearRaisedAlerts(tx, last.seq);
}

/** Moves each raised alert to the outbox of every channel that takes it, in one commit, so once in a cluster. */
export function startFanOut(options: RoutineOptions): Routine {
  const { store } = options;

  async function pass(signal: AbortSignal): Promise<number | null> {
    while (!signal.aborted) {
      const raised = await raisedAlerts(store.read);
      const [first] = raised;
      if (!first) break;
      const mayWait = raised.length < raisedBatchSize && raised.every(({ alert }) => isGrouped(alert));
      if (mayWait && Math.abs(store.clock.now() - first.at) < groupFilesMs) return first.at + groupFilesMs;
      await store.write(handToChannels);
    }
    return null;
  }

  return startRoutine(options, { pass, wakesOn: ({ topics }) => topics.includes('alerts') });
}
