import { appendAudit } from '@/db/records/append';
import {
  countUsersFiles,
  deleteSampleRecords,
  makeOrdinaryPort,
  readSamples,
  sampleKinds,
  samplePortAt,
  samplePortIds,
  writeSamples,
} from '@/db/samples';
import type { Db } from '@/db/store/connection';
import { partnerUrl } from '@/lib/engine/samples/partner';
import { Problem } from '@/lib/model/problem';
import type { Handler } from '../context';
import { refuseIfForwardedTo, removePort } from '../ports/delete-port';

function unlessGone(error: unknown): void {
  if (!(error instanceof Problem && error.kind === 'not-found')) throw error;
}

async function refuseIfUsersFiles(db: Db, portIds: string[]): Promise<void> {
  const holders: string[] = [];
  let count = 0;
  for (const id of portIds) {
    const files = await countUsersFiles(db, id);
    if (files > 0) holders.push(id);
    count += files;
  }
  if (count > 0) throw new Problem('conflict', 'samples-hold-files', { ports: holders.join(', '), count });
}

/** A sample port that was pointed at another partner may hold real files, so it stays, as an ordinary port. */
export const removeSamples: Handler<'removeSamples'> = async (context, { discardFiles }) => {
  const { store, by } = context;
  const samples = await readSamples(store.read);
  if (!samples) return {};
  const portIds: string[] = [];
  for (const kind of sampleKinds) {
    const { portId, tcpPort } = samples.partners[kind];
    if (await samplePortAt(store.read, store.vault, portId, partnerUrl(kind, tcpPort))) portIds.push(portId);
  }

  // Both ports are checked before either goes, so that a refusal changes nothing.
  for (const id of portIds) await refuseIfForwardedTo(store.read, id);
  const check = discardFiles ? undefined : (db: Db) => refuseIfUsersFiles(db, portIds);
  for (const id of portIds) await removePort(context, id, check).catch(unlessGone);

  await store.write(async (tx) => {
    for (const id of portIds) await deleteSampleRecords(tx, store.disk, id);
    for (const id of await samplePortIds(tx)) await makeOrdinaryPort(tx, id);
    await writeSamples(tx, null);
    await appendAudit(tx, by, 'samples-removed', null);
  });
  return {};
};
