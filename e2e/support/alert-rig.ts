import { onTestFinished } from 'vitest';
import { raiseAlert } from '@/db/records/append';
import { startSmtpServer } from '../servers/smtp';
import { startWebhookReceiver } from '../servers/webhook-receiver';
import { backgroundApp } from './background-app';

export const refused = { code: 'connection-refused', host: 'files.example.com', detail: 'connect ECONNREFUSED' };

export const entered = (cause = refused) => ({
  event: 'backoff.entered',
  instance: 'main',
  failures: 3,
  resumeAt: Date.parse('2027-03-01T09:00:00Z'),
  cause,
  filesWaiting: 12,
});
export const ended = { event: 'backoff.ended', reason: 'saved', durationMs: 7_200_000, filesWaited: 12 };
export const resolved = {
  event: 'incident.resolved',
  incidentId: 1,
  reason: 'recovered',
  since: Date.parse('2027-03-01T06:00:00Z'),
  durationMs: 7_200_000,
  pausedMs: 3_600_000,
  filesWaited: 12,
  pausedOn: [],
};
export const loginRefused = {
  event: 'login.refused',
  direction: 'send',
  cause: { code: 'login', host: 'files.example.com' },
};

/** Raises the alert for each port in one commit, as the engine would. */
export function raise({ store }, portIds, alert) {
  return store.write(async (tx) => {
    for (const portId of portIds) await raiseAlert(tx, portId, structuredClone(alert));
  });
}

/** A channel to a receiver of its own. */
export async function addReceiver(app, channel = {}) {
  const receiver = await startWebhookReceiver();
  onTestFinished(receiver.stop);
  return Object.assign(receiver, {
    channel: await app.call('createAlertChannel', { type: 'webhook', url: receiver.url, ...channel }),
  });
}

export async function addMailbox(app, serverOptions = {}, { smtp = {}, ...channel } = {}) {
  const server = await startSmtpServer(serverOptions);
  onTestFinished(server.stop);
  const settings = { type: 'email', smtp: { ...server.settings, ...smtp }, ...channel };
  return { ...server, channel: await app.call('createAlertChannel', settings) };
}

export async function channelNow(app, { channel }) {
  return (await app.call('listAlertChannels')).items.find(({ id }) => id === channel.id);
}

export const alertApp = (options = {}) => backgroundApp({ hasEngine: false, ...options });
