import { type Wait, waitOf } from '@/lib/backoff/waiting';
import { unreleasedRestore } from '../backup/restore';
import { liveInstanceNames } from '../instances';
import { loadPorts } from '../ports/load';
import { type Db, inList, param, prepared } from '../store/connection';
import type { FileRow } from './enqueue';
import { blockersOf } from './order';

const selectNames = prepared((db) => {
  const { seq, id, name } = db.t.files;
  return db.q
    .select({ seq, id, name })
    .from(db.t.files)
    .where(inList(db, seq, param('seqs'), 'integer'));
});

/** Why each Unsent one waits, by its seq. */
export async function readWaits(db: Db, files: FileRow[], now: number): Promise<Map<number, Wait | undefined>> {
  const unsent = files.filter(({ status }) => status === 'unsent');
  if (unsent.length === 0) return new Map();
  if (await unreleasedRestore(db)) return new Map(unsent.map(({ seq }) => [seq, { reason: 'restored', until: null }]));
  const liveInstances = await liveInstanceNames(db);
  const ports = await loadPorts(db, [...new Set(unsent.map(({ portId }) => portId))]);
  const portsById = new Map(ports.map((port) => [port.id, port]));
  const waits = new Map<number, Wait>();
  for (const file of unsent) {
    const port = portsById.get(file.portId);
    if (port?.state.inFlight.includes(file.seq)) waits.set(file.seq, { reason: 'sending', until: null });
    else if (port) waits.set(file.seq, waitOf(port, file, liveInstances, now));
  }
  const queued = [...waits].filter(([, { reason }]) => reason === 'queued').map(([seq]) => seq);
  const blockerSeqs = await blockersOf(db, queued);
  if (blockerSeqs.size === 0) return waits;
  const rows = await selectNames(db).execute({ seqs: JSON.stringify([...new Set(blockerSeqs.values())]) });
  const blockers = new Map(rows.map(({ seq, ...blocker }) => [seq, blocker]));
  for (const [seq, blockerSeq] of blockerSeqs)
    waits.set(seq, { reason: 'behind', until: null, blocker: blockers.get(blockerSeq) });
  return waits;
}
