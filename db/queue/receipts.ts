import type { Agent } from '@/lib/model/actor';
import type { Staged } from '../payloads/disk';
import { insertPayloads } from '../payloads/rows';
import { countMovement } from '../ports/counters';
import { updateState } from '../ports/state';
import { appendTries } from '../records/append';
import type { Tx } from '../store/connection';
import { type FileRow, insertFiles } from './enqueue';

/** A received file, a copy that was queued for it, and its date at the source. */
export type Forward = { receipt: FileRow; copy: FileRow; modifiedAt: number | null };

export type Receipt = {
  name: string;
  folder?: string;
  content: Staged;
  by: Agent;
  idempotencyKey?: string;
  /** How many copies of it the caller queues in this commit. They share its contents. */
  copies: number;
  /** False leaves the contents to the copies alone. */
  keepsContents: boolean;
  isUnrouted: boolean;
};

export async function insertReceipts(
  tx: Tx,
  portId: string,
  receipts: Receipt[],
): Promise<{ receipt: FileRow; payloadSeq: number }[]> {
  if (receipts.length === 0) return [];
  const payloadSeqs = await insertPayloads(
    tx,
    receipts.map(({ content, copies, keepsContents }) => ({ holders: Number(keepsContents) + copies, ...content })),
  );
  const files = await insertFiles(
    tx,
    receipts.map(
      ({ name, folder, content: { size, sha256 }, by, idempotencyKey, copies, keepsContents, isUnrouted }, index) => ({
        portId,
        direction: 'receive',
        status: 'received',
        name,
        folder: folder || null,
        size,
        sha256,
        payloadSeq: keepsContents ? (payloadSeqs[index] as number) : null,
        queuedBy: by,
        idempotencyKey,
        isCollected: copies > 0,
        isUnrouted,
      }),
    ),
  );
  for (const by of new Set(files.map(({ queuedBy }) => queuedBy))) {
    const own = files.filter(({ queuedBy }) => queuedBy === by);
    const tries = own.map(({ id, name, size }) => ({ fileId: id, fileName: name, fileSize: size, cause: null }));
    await appendTries(tx, { portId, direction: 'receive', by }, tries);
  }
  await countMovement(tx, portId, { received: files.length, fetched: files.length });
  await updateState(tx, portId, { lastReceivedAt: tx.now });
  return files.map((receipt, index) => ({ receipt, payloadSeq: payloadSeqs[index] as number }));
}
