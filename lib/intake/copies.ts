import { markForwardsAfterRestore } from '@/db/backup/restored-forwards';
import { type Arrival, enqueueFiles, type FileRow } from '@/db/queue/enqueue';
import type { Forward } from '@/db/queue/receipts';
import type { Tx } from '@/db/store/connection';
import { stopLoops } from './forward-loops';

/** A received file, its contents, the ports that it goes to, and its date at the source. */
export type Routed = { receipt: FileRow; payloadSeq: number; to: string[]; modifiedAt: number | null };

function copyOf({ receipt: { id, portId, name, folder, size, sha256 }, payloadSeq }: Routed): Arrival {
  const content = { payloadSeq, size, sha256 };
  return { name, folder, content, by: { kind: 'port', name: portId }, origin: { kind: 'forward', fileId: id } };
}

/** Queues a copy on each destination. The contents must already count the copies among their holders. */
export async function queueCopies(tx: Tx, files: Routed[]): Promise<void> {
  const forwards: Forward[] = [];
  for (const portId of new Set(files.flatMap(({ to }) => to))) {
    const routed = files.filter(({ to }) => to.includes(portId));
    const copies = await enqueueFiles(tx, portId, routed.map(copyOf));
    forwards.push(...routed.map((file, index) => ({ copy: copies[index]?.file as FileRow, ...file })));
  }
  await markForwardsAfterRestore(tx, forwards);
  await stopLoops(tx, forwards);
}
