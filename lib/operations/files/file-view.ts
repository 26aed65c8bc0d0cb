import type { FileRow } from '@/db/queue/enqueue';
import { readWaits } from '@/db/queue/waits';
import type { Wait } from '@/lib/backoff/waiting';
import type { Words } from '@/lib/i18n/words';
import type { FileView } from '@/lib/model/contract/files';
import { iso, isoOrNull } from '@/lib/model/iso-time';
import type { Context } from '../context';

export function fileView(file: FileRow, wait: Wait | undefined, words: Words): FileView {
  return {
    id: file.id,
    portId: file.portId,
    direction: file.direction,
    name: file.name,
    originalName: file.originalName,
    folder: file.folder,
    unrouted: file.isUnrouted,
    size: file.size,
    sha256: file.sha256,
    status: file.status,
    attempts: file.attempts,
    createdAt: iso(file.createdAt),
    deliveredAt: isoOrNull(file.deliveredAt),
    cause: file.cause && wait?.reason !== 'receipt' ? words.cause(file.cause) : null,
    waiting: wait ? { reason: wait.reason, until: isoOrNull(wait.until), blocker: wait.blocker } : null,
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
