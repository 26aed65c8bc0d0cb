import { oldestUnsentOfAll } from '@/db/files/lookup';
import { hourMs } from '@/db/ports/counters';
import { countPorts } from '@/db/ports/find';
import { countAllFiles, hoursSince } from '@/db/records/totals';
import { iso, isoOrNull } from '@/lib/model/iso-time';
import type { Handler } from '../context';

const hoursIn = { '24h': 24, '7d': 7 * 24 };

/** The hour under way is the last of them. */
function firstOfHours(count: number, now: number): number {
  return now - (now % hourMs) - (count - 1) * hourMs;
}

export const getKeyMetrics: Handler<'getKeyMetrics'> = async ({ store: { read, clock } }) => {
  const now = clock.now();
  const hours = await hoursSince(read, firstOfHours(24, now));
  const total = (name: 'sent' | 'failed' | 'fetched'): number => hours.reduce((sum, hour) => sum + hour[name], 0);
  return {
    ports: await countPorts(read, now),
    files: await countAllFiles(read),
    oldestUnsentAt: isoOrNull(await oldestUnsentOfAll(read)),
    last24Hours: { sent: total('sent'), failed: total('failed'), received: total('fetched') },
  };
};

export const getHistory: Handler<'getHistory'> = async ({ store: { read, clock } }, { range }) => {
  const firstHour = firstOfHours(hoursIn[range], clock.now());
  const rows = await hoursSince(read, firstHour);
  const byHour = new Map(rows.map((row) => [row.hour, row]));
  let backlog = rows.reduce((left, { unsent }) => left - unsent, (await countAllFiles(read)).unsent);
  const points = Array.from({ length: hoursIn[range] }, (_, index) => {
    const hour = firstHour + index * hourMs;
    const { sent = 0, failed = 0, fetched = 0, unsent = 0, unsentPeak = 0 } = byHour.get(hour) ?? {};
    const peakBacklog = Math.max(0, backlog + Math.max(0, unsent, unsentPeak));
    backlog += unsent;
    // A commit between the two reads could take it below nothing.
    return { at: iso(hour), sent, failed, received: fetched, backlog: Math.max(0, backlog), peakBacklog };
  });
  return { points };
};
