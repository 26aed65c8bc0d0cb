import { unreleasedRestore } from '@/db/backup/restore';
import { liveInstanceNames } from '@/db/instances';
import { loadPorts } from '@/db/ports/load';
import type { FileRow } from '@/db/queue/enqueue';
import { seqsBehind } from '@/db/queue/order';
import type { Db } from '@/db/store/connection';
import { type Wait, waitOf } from '@/lib/backoff/waiting';
import type { Words } from '@/lib/i18n/words';
import type { FileView } from '@/lib/model/contract/files';
import type { Context } from '../context';
import { iso, isoOrNull } from '../paging';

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
  for (const seq of await seqsBehind(db, queued)) waits.set(seq, { reason: 'behind', until: null });
  return waits;
}

export function fileView(file: FileRow, wait: Wait | undefined, words: Words): FileView {
  return {
    id: file.id,
    portId: file.portId,
    direction: file.direction,
    name: file.name,
    size: file.size,
    sha256: file.sha256,
    status: file.status,
    attempts: file.attempts,
    createdAt: iso(file.createdAt),
    deliveredAt: isoOrNull(file.deliveredAt),
    cause: file.cause && words.cause(file.cause),
    waiting: wait ? { reason: wait.reason, until: isoOrNull(wait.until) } : null,
    hasContent: file.payloadSeq !== null,
    possibleDuplicate: file.mayHaveLanded,
    queuedBy: file.queuedBy,
    sentBy: file.sentBy,
    location: file.location,
    reply: file.reply,
    unchecked: file.unchecked ?? [],
    origin: file.originKind && file.originId ? { kind: file.originKind, fileId: file.originId } : null,
  };
}

export async function fileViews(
  { store, words }: Pick<Context, 'store' | 'words'>,
  files: FileRow[],
): Promise<FileView[]> {
  const waits = await readWaits(store.read, files, store.clock.now());
  return files.map((file) => fileView(file, waits.get(file.seq), words));
}

export async function viewOfFile(reader: Pick<Context, 'store' | 'words'>, file: FileRow): Promise<FileView> {
  return (await fileViews(reader, [file]))[0] as FileView;
}
