import { requireFile } from '@/db/files/lookup';
import { unroutedAfter } from '@/db/files/unrouted';
import { requirePort } from '@/db/ports/load';
import { appendAudit } from '@/db/records/append';
import { addToTally, type Tally } from '@/db/records/tally';
import { routeAgain, withHeads } from '@/lib/intake/route-again';
import { Problem } from '@/lib/model/problem';
import type { Handler } from '../context';

/** The start of each is held in memory until their commit. */
const sliceFiles = 200;

export const routeFile: Handler<'routeFile'> = async ({ store, by }, { id }) => {
  const file = await requireFile(store.read, id);
  const { name, portId } = file;
  if (!file.isUnrouted) throw new Problem('conflict', 'file-not-unrouted', { name });
  const files = await withHeads(store, [file]);
  if (files.length === 0) throw new Problem('not-found', 'content-missing', { name });
  return store.write(async (tx) => {
    const counts = await routeAgain(tx, store.disk, portId, files);
    if (counts.routed > 0) await appendAudit(tx, by, 'file-routed', portId, { name, id });
    return counts;
  });
};

/** A slice to a commit, oldest first, so that the copies keep the order in which the files came. */
export const routeFiles: Handler<'routeFiles'> = async ({ store, by }, { portId }) => {
  await requirePort(store.read, portId);
  let tally: Tally | undefined;
  let unrouted = 0;
  for (let afterSeq = 0; ; ) {
    const slice = await unroutedAfter(store.read, portId, afterSeq, sliceFiles);
    const last = slice.at(-1);
    if (!last) return { routed: tally?.count ?? 0, unrouted };
    afterSeq = last.seq;
    const files = await withHeads(store, slice);
    const done = await store.write(async (tx) => {
      const counts = await routeAgain(tx, store.disk, portId, files);
      const deed = { by, action: 'files-routed', portId };
      return { ...counts, tally: counts.routed > 0 ? await addToTally(tx, deed, tally, counts.routed) : tally };
    });
    tally = done.tally;
    unrouted += done.unrouted + slice.length - files.length;
  }
};
