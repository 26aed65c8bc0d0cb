import { asc, eq, sql } from 'drizzle-orm';
import { readFact, writeFact } from './facts';
import { loadPort, type StoredPort } from './ports/load';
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
