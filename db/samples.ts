import { and, asc, count, eq, not, or, type SQL, sql } from 'drizzle-orm';
import { automationAgent } from '@/lib/model/actor';
import { readFact, writeFact } from './facts';
import { ownerOf } from './files/remove';
import type { PayloadDisk } from './payloads/disk';
import { loadPort, type StoredPort } from './ports/load';
import { onlyCopiesOn } from './ports/remove';
import { deleteFiles } from './queue/amend';
import type { Db, Tx } from './store/connection';
import type { Vault } from './store/vault';

export const sampleKinds = ['orders', 'invoices'] as const;
export type SampleKind = (typeof sampleKinds)[number];

export type SamplePartner = {
  portId: string;
  tcpPort: number;
  isUp: boolean;
  /** The instances that have listened on `tcpPort`. Those that share a machine share one listener. */
  servedBy: string[];
};

export type Samples = {
  partners: Record<SampleKind, SamplePartner>;
  /** How many files each port has been given, how many it will have had when they stop, and when the next comes. */
  feed: { given: number; last: number; nextAt: number };
};

export function readSamples(db: Db): Promise<Samples | undefined> {
  return readFact<Samples>(db, 'samples');
}

/** Null removes them. */
export async function writeSamples(tx: Tx, samples: Samples | null): Promise<void> {
  await writeFact(tx, 'samples', samples);
  tx.touch('system');
}

export async function samplePortIds({ q, t: { ports } }: Db): Promise<string[]> {
  const rows = await q.select({ id: ports.id }).from(ports).where(sql`${ports.isSample}`).orderBy(asc(ports.seq));
  return rows.map(({ id }) => id);
}

/** The port, while it is a sample that sends to `url`. One that was pointed elsewhere may be doing real work. */
export async function samplePortAt(db: Db, vault: Vault, portId: string, url: string): Promise<StoredPort | undefined> {
  const port = await loadPort(db, portId);
  return port?.isSample && vault.open<{ url?: string }>(port.sealedSettings).url === url ? port : undefined;
}

/** Follows a partner that had to move. It is not a save, so a backoff stays. */
export async function repointSamplePort(tx: Tx, vault: Vault, port: StoredPort, url: string): Promise<void> {
  await tx.q
    .update(tx.t.ports)
    .set({
      revision: port.revision + 1,
      sealedSettings: vault.seal({ ...vault.open<object>(port.sealedSettings), url }),
      shown: { ...port.shown, settings: { ...port.shown.settings, url } },
    })
    .where(eq(tx.t.ports.id, port.id));
  tx.touch('ports', port.id);
}

export async function makeOrdinaryPort(tx: Tx, portId: string): Promise<void> {
  await tx.q.update(tx.t.ports).set({ isSample: false }).where(eq(tx.t.ports.id, portId));
  tx.touch('ports', portId);
}

/** Automation queues no other files: a forwarded one is queued by its port. */
function isSampleFile({ t: { files } }: Db): SQL {
  return and(eq(files.direction, 'send'), eq(files.queuedBy, automationAgent)) as SQL;
}

/** The files that someone else put on a sample port, and that would be lost with it. */
export async function countUsersFiles(db: Db, portId: string): Promise<number> {
  const isOnlyCopy = or(...Object.values(onlyCopiesOn(db, portId)));
  const [row] = await db.q
    .select({ files: count() })
    .from(db.t.files)
    .where(and(isOnlyCopy, not(isSampleFile(db))));
  return row?.files ?? 0;
}

/** They prove nothing, so they do not outlive their port. */
export async function deleteSampleRecords(tx: Tx, disk: PayloadDisk, portId: string): Promise<void> {
  const { files } = tx.t;
  const rows = await tx.q
    .select({ seq: files.seq })
    .from(files)
    .where(and(eq(files.portId, portId), isSampleFile(tx)));
  await deleteFiles(
    tx,
    disk,
    await ownerOf(tx, portId),
    rows.map(({ seq }) => seq),
  );
}
