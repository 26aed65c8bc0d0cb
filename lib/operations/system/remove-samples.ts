import { appendAudit } from '@/db/records/append';
import { makeOrdinaryPort, readSamples, sampleKinds, samplePortAt, samplePortIds, writeSamples } from '@/db/samples';
import { partnerUrl } from '@/lib/engine/samples/partner';
import { Problem } from '@/lib/model/problem';
import type { Handler } from '../context';
import { removePort } from '../ports/delete-port';

function unlessGone(error: unknown): void {
  if (!(error instanceof Problem && error.kind === 'not-found')) throw error;
}

/** A sample port that was pointed at another partner may hold real files, so it stays, as an ordinary port. */
export const removeSamples: Handler<'removeSamples'> = async (context) => {
  const { store, by } = context;
  const samples = await readSamples(store.read);
  if (!samples) return {};
  for (const kind of sampleKinds) {
    const { portId: id, tcpPort } = samples.partners[kind];
    if (await samplePortAt(store.read, store.vault, id, partnerUrl(kind, tcpPort))) {
      await removePort(context, { id, discardFiles: true }).catch(unlessGone);
    }
  }
  await store.write(async (tx) => {
    for (const id of await samplePortIds(tx)) await makeOrdinaryPort(tx, id);
    await writeSamples(tx, null);
    await appendAudit(tx, by, 'samples-removed', null);
  });
  return {};
};
