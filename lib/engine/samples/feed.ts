import { stagedRow } from '@/db/payloads/disk';
import { type Arrival, enqueueFiles } from '@/db/queue/enqueue';
import { readSamples, type SampleKind, type Samples, sampleKinds, samplePortAt, writeSamples } from '@/db/samples';
import type { Tx } from '@/db/store/connection';
import type { Vault } from '@/db/store/vault';
import { automationAgent } from '@/lib/model/actor';
import { partnerUrl } from './partner';

const firstFiles = 3;
const laterFiles = 20;
const everyMs = 15_000;

/** Files come for the next five minutes, the first of them now. */
export function renewedFeed(now: number, given = 0): Samples['feed'] {
  return { given, last: Math.max(given, firstFiles) + laterFiles, nextAt: now };
}

function sampleFile(kind: SampleKind, ordinal: number, now: number): Arrival {
  const number = `${kind === 'orders' ? 'PO' : 'INV'}-${1000 + ordinal}`;
  const date = new Date(now).toISOString().slice(0, 10);
  const lines = ['Rope,14.50', 'Anchor,210.00', 'Buoy,38.25']
    .slice(0, 1 + (ordinal % 3))
    .map((item, index) => `${number},${date},${item},${ordinal + index}\r\n`);
  const bytes = Buffer.from(`number,date,item,price,quantity\r\n${lines.join('')}`);
  return { name: `${number}.csv`, by: automationAgent, content: stagedRow(bytes) };
}

export function nextFeedAt({ feed }: Samples): number | null {
  return feed.given < feed.last ? feed.nextAt : null;
}

/** Queues the files that are due. The job checks that itself, so each comes once in a cluster. */
export async function feedSamplePorts(tx: Tx, vault: Vault): Promise<void> {
  const samples = await readSamples(tx);
  if (!samples || (nextFeedAt(samples) ?? Infinity) > tx.now) return;
  const { feed, partners } = samples;
  const ordinals = Array.from({ length: feed.given === 0 ? firstFiles : 1 }, (_, index) => feed.given + index + 1);
  for (const kind of sampleKinds) {
    const { portId, tcpPort } = partners[kind];
    if (!(await samplePortAt(tx, vault, portId, partnerUrl(kind, tcpPort)))) continue;
    const files = ordinals.map((ordinal) => sampleFile(kind, ordinal, tx.now));
    await enqueueFiles(tx, portId, files);
  }
  await writeSamples(tx, {
    partners,
    feed: { ...feed, given: feed.given + ordinals.length, nextAt: tx.now + everyMs },
  });
}
