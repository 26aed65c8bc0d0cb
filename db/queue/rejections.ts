import { and, eq } from 'drizzle-orm';
import type { Agent } from '@/lib/model/actor';
import type { Cause } from '@/lib/model/cause';
import type { Staged } from '../payloads/disk';
import { insertPayloads } from '../payloads/rows';
import { countMovement } from '../ports/counters';
import { appendTries } from '../records/append';
import type { Tx } from '../store/connection';
import { type FileRow, insertFiles } from './enqueue';

// A file that came in but failed its port's steps, such as by a bad signature, is an Error that keeps the bytes as they
// came. It is not received, and goes nowhere.

export type Rejection = {
  name: string;
  folder?: string;
  content: Staged;
  rejection: Cause;
  by: Agent;
  idempotencyKey?: string;
};

export function isRejected({ direction, status, payloadSeq }: FileRow): boolean {
  return direction === 'receive' && status === 'error' && payloadSeq !== null;
}

/** The caller announces the error. */
export async function insertRejected(tx: Tx, portId: string, file: Rejection): Promise<FileRow> {
  const { name, folder, content, rejection: cause, by, idempotencyKey } = file;
  const [payloadSeq = null] = await insertPayloads(tx, [content]);
  const facts = { portId, name, folder, size: content.size, sha256: content.sha256, payloadSeq, cause, idempotencyKey };
  const rows = await insertFiles(tx, [{ ...facts, direction: 'receive', status: 'error', queuedBy: by }]);
  const row = rows[0] as FileRow;
  await appendTries(tx, { portId, direction: 'receive', by }, [{ fileId: row.id, fileName: name, cause }]);
  await countMovement(tx, portId, { failed: 1, error: 1 });
  return row;
}

export async function setRejection(tx: Tx, { seq, portId }: FileRow, cause: Cause): Promise<void> {
  await tx.q.update(tx.t.files).set({ cause }).where(eq(tx.t.files.seq, seq));
  tx.touch('files', portId);
}

/** The next receive treats the source's file as any that it has taken: it deletes it, moves it or keeps it. */
export async function releaseSource({ q, t: { sourceFiles } }: Tx, { seq, portId }: FileRow): Promise<void> {
  await q
    .update(sourceFiles)
    .set({ state: 'removing', errorFileSeq: null })
    .where(and(eq(sourceFiles.portId, portId), eq(sourceFiles.errorFileSeq, seq)));
}
