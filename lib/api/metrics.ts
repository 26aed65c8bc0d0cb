import { setImmediate as nextTurn } from 'node:timers/promises';
import { listChannels } from '@/db/alerts/channels';
import { unreleasedRestore } from '@/db/backup/restore';
import { allPortGauges, countAllTries, type PortGauges } from '@/db/gauges';
import { liveInstances } from '@/db/instances';
import { countAllFiles } from '@/db/records/totals';
import type { Store } from '@/db/store/store';
import { setbackOf } from '@/lib/backoff/condition';
import { earliest } from '@/lib/backoff/next-run';
import { pausedUntil } from '@/lib/backoff/standing';
import type { DeadlineState } from '@/lib/model/deadline';
import { storeToWatch } from '@/lib/operations/scope';
import { tokenCaller } from './callers';
import type { Route } from './exchange';
import { sendText } from './respond';

/** A port for which `of` gives null has no such series. */
type PortMetric = { name: string; help: string; of(port: PortGauges, now: number): number | null };

const inSeconds = (ms: number | null): number | null => ms && ms / 1000;
const isInBackoff = ({ hold, standings }: PortGauges, now: number): boolean =>
  setbackOf(hold, standings, now) === 'paused';

function deadlinesIn(wanted: DeadlineState): PortMetric['of'] {
  return ({ unmetDeadlines }) => unmetDeadlines?.filter(({ state }) => state === wanted).length ?? null;
}

const portMetrics: PortMetric[] = [
  {
    name: 'port_backoff',
    help: '1 while the port is in backoff on any instance, and not on hold.',
    of: (port, now) => Number(isInBackoff(port, now)),
  },
  {
    name: 'port_failures',
    help: 'Failed cycles in a row, on the instance with the most.',
    of: ({ standings }) =>
      Math.max(
        0,
        ...standings.map(({ backoff, streaks }) => backoff?.failures ?? Math.max(streaks.send, streaks.receive)),
      ),
  },
  {
    name: 'port_resume_timestamp_seconds',
    help: 'When the first pause that is under way ends.',
    of: ({ standings }, now) => inSeconds(earliest(standings.map((standing) => pausedUntil(standing, now)))),
  },
  {
    name: 'port_incident_start_timestamp_seconds',
    help: 'The first failure of the open incident.',
    of: ({ incidentStartedAt }) => inSeconds(incidentStartedAt),
  },
  {
    name: 'port_incident_acknowledged',
    help: '1 once the open incident is acknowledged.',
    of: ({ incidentStartedAt, acknowledgedAt }) => incidentStartedAt && Number(acknowledgedAt !== null),
  },
  { name: 'port_unsent_files', help: 'The backlog: Unsent files, with those in flight.', of: ({ unsent }) => unsent },
  { name: 'port_error_files', help: 'Files in Error.', of: ({ error }) => error },
  {
    name: 'port_oldest_unsent_age_seconds',
    help: 'The age of the oldest Unsent file, or 0.',
    of: ({ oldestUnsentAt }, now) => inSeconds(Math.max(0, now - (oldestUnsentAt ?? now))),
  },
  {
    name: 'port_last_received_timestamp_seconds',
    help: 'When the port last received a file.',
    of: ({ lastReceivedAt }) => inSeconds(lastReceivedAt),
  },
  { name: 'port_deadlines_at_risk', help: 'Deadlines that are at risk.', of: deadlinesIn('at-risk') },
  {
    name: 'port_deadlines_missed',
    help: 'Deadlines that were missed, and are not yet late or due again.',
    of: deadlinesIn('missed'),
  },
  {
    name: 'port_next_deadline_timestamp_seconds',
    help: 'When the next deadline that is not met is due.',
    of: ({ unmetDeadlines }) => inSeconds(unmetDeadlines?.find(({ state }) => state !== 'missed')?.dueAt ?? null),
  },
];

function heading(name: string, help: string): string {
  return `# HELP breakwater_${name} ${help}\n# TYPE breakwater_${name} ${name.endsWith('_total') ? 'counter' : 'gauge'}\n`;
}

/** No label needs escaping: a port's id and a file's status hold no quote, backslash or line break. */
function sample(name: string, value: number, label = ''): string {
  return `breakwater_${name}${label} ${value}\n`;
}

const single = (name: string, help: string, value: number): string => heading(name, help) + sample(name, value);

async function portsText({ read, clock }: Store): Promise<string> {
  const now = clock.now();
  const texts = portMetrics.map(({ name, help }) => heading(name, help));
  let count = 0;
  let inBackoff = 0;
  let incidents = 0;
  for await (const ports of allPortGauges(read)) {
    for (const [index, { name, of }] of portMetrics.entries()) {
      const lines = ports.map((port) => {
        const value = of(port, now);
        return value === null ? '' : sample(name, value, `{port="${port.id}"}`);
      });
      texts[index] += lines.join('');
    }
    count += ports.length;
    inBackoff += ports.filter((port) => isInBackoff(port, now)).length;
    incidents += ports.filter((port) => port.incidentStartedAt !== null).length;
    await nextTurn();
  }
  return [
    single('ports', 'Ports.', count),
    single('ports_in_backoff', 'Ports in backoff.', inBackoff),
    single('incidents_open', 'Open incidents.', incidents),
    ...texts,
  ].join('');
}

async function totalsText({ read, disk }: Store): Promise<string> {
  const { sent, failed, fetched } = await countAllTries(read);
  const files = Object.entries(await countAllFiles(read));
  const { freeBytes, isLow } = await disk.space();
  const isUnreleased = (await unreleasedRestore(read)) !== null;
  const channels = await listChannels(read);
  const pending = channels.reduce((total, channel) => total + channel.pending, 0);
  const byStatus = [
    heading('files', 'Files on record, by status.'),
    ...files.map(([status, count]) => sample('files', count, `{status="${status}"}`)),
  ].join('');
  // The rest is about the whole installation.
  if (read.unscoped) return byStatus;
  return [
    single('files_sent_total', 'Files delivered.', sent),
    single('files_received_total', 'Files received.', fetched),
    single('failed_tries_total', 'Tries that failed.', failed),
    byStatus,
    single('instances', 'Live instances.', (await liveInstances(read)).length),
    single('disk_free_bytes', 'Free space on the disk of the data directory.', freeBytes),
    single('disk_low', '1 while new files are refused for want of space.', Number(isLow)),
    single('restore_unreleased', '1 while a restored copy waits to be released.', isUnreleased ? 1 : 0),
    single('alerts_pending', 'Alerts that wait for a channel.', pending),
  ].join('');
}

/** Prometheus's text format, for the whole cluster from any instance. */
export async function metricsText(store: Store): Promise<string> {
  return (await totalsText(store)) + (await portsText(store));
}

export const metricsRoute: Route = {
  method: 'GET',
  path: '/metrics',
  async answer(exchange) {
    const store = storeToWatch(exchange.services.store, await tokenCaller(exchange));
    sendText(exchange, 200, 'text/plain; version=0.0.4; charset=utf-8', await metricsText(store));
  },
};
