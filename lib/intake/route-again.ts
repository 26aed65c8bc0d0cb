import { clearUnrouted } from '@/db/files/unrouted';
import type { PayloadDisk } from '@/db/payloads/disk';
import { readHead } from '@/db/payloads/head';
import { sharePayload } from '@/db/payloads/rows';
import { requirePort } from '@/db/ports/load';
import type { FileRow } from '@/db/queue/enqueue';
import { dropIfNotKept } from '@/db/retention/port-contents';
import type { Tx } from '@/db/store/connection';
import type { Store } from '@/db/store/store';
import { routerOf } from '@/lib/model/routes';
import { queueCopies, type Routed } from './copies';

type Unrouted = FileRow & { head: Buffer };

/** A write job may not wait for the disk, so this comes first. Files whose contents are missing are left out. */
export async function withHeads({ read, disk }: Store, files: FileRow[]): Promise<Unrouted[]> {
  const readable: Unrouted[] = [];
  for (const file of files) {
    const head = await readHead(read, disk, file.payloadSeq);
    if (head) readable.push({ ...file, head });
  }
  return readable;
}

/** Takes a port's unrouted files through its routes as they are now. Those that still fit none raise no second alert. */
export async function routeAgain(
  tx: Tx,
  disk: PayloadDisk,
  portId: string,
  files: Unrouted[],
): Promise<{ routed: number; unrouted: number }> {
  const port = await requirePort(tx, portId);
  const decide = routerOf(port.options.automation);
  const routed: Routed[] = [];
  let unrouted = 0;
  for (const file of files) {
    const { to, isUnrouted } = decide(file);
    if (isUnrouted) unrouted++;
    else if ((await clearUnrouted(tx, file, to.length > 0)) && to.length > 0) {
      const payloadSeq = file.payloadSeq as number;
      await sharePayload(tx, payloadSeq, to.length);
      routed.push({ receipt: file, payloadSeq, to, modifiedAt: file.createdAt });
    }
  }
  await queueCopies(tx, routed);
  await dropIfNotKept(
    tx,
    disk,
    port,
    routed.map(({ receipt }) => receipt.seq),
  );
  return { routed: routed.length, unrouted };
}
