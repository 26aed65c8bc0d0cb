import type { Staged } from '@/db/payloads/disk';
import { countMovement } from '@/db/ports/counters';
import { insertFiles } from '@/db/queue/enqueue';
import { announceErrors, type FileError } from '@/db/queue/outcomes';
import { insertRejected, type Rejection } from '@/db/queue/rejections';
import { forgetSources, rememberSources, type SourceNote } from '@/db/queue/sources';
import { appendLog, appendTries } from '@/db/records/append';
import { batched } from '@/db/store/batch';
import type { Tx } from '@/db/store/connection';
import { recordReceived } from '@/lib/intake/receive';
import type { Agent } from '@/lib/model/actor';
import type { Cause } from '@/lib/model/cause';
import type { PortLease } from '../runs/port-lease';

/** `note` is what to remember of the source's file from now on. */
export type ReceiveEntry =
  | { kind: 'received'; name: string; folder?: string; modifiedAt: number | null; staged: Staged; note: SourceNote }
  | { kind: 'noted' | 'still-rejected'; note: SourceNote }
  | ({ kind: 'rejected'; note: SourceNote } & Omit<Rejection, 'by'>)
  | { kind: 'failed'; name: string; size: number; cause: Cause; note: SourceNote | null }
  | { kind: 'removed'; keys: string[] }
  | { kind: 'not-removed'; name: string; cause: Cause; note: SourceNote };

/** A receive cycle's writes, many to a commit. */
export function receiveLedger(lease: PortLease, by: Agent): (entry: ReceiveEntry) => Promise<unknown> {
  const portId = lease.port.id;

  /** A source file that is out of attempts shows among the port's files, so that it can be seen and re-queued. */
  async function recordFailure(
    tx: Tx,
    { name, size, cause, note }: ReceiveEntry & { kind: 'failed' },
  ): Promise<FileError[]> {
    const shown = { portId, name, size, cause, sha256: '', payloadSeq: null, queuedBy: by, attempts: note?.attempts };
    const [file] = await insertFiles(
      tx,
      note?.state === 'error' ? [{ ...shown, direction: 'receive', status: 'error' }] : [],
    );
    if (note) await rememberSources(tx, portId, [{ ...note, errorFileSeq: file?.seq }]);
    await appendTries(tx, { portId, direction: 'receive', by }, [{ fileId: file?.id ?? null, fileName: name, cause }]);
    await countMovement(tx, portId, { failed: 1, error: file ? 1 : 0 });
    return file ? [{ id: file.id, name, cause }] : [];
  }

  async function recordRejection(tx: Tx, entry: ReceiveEntry & { kind: 'rejected' }): Promise<FileError> {
    const { id, seq, name } = await insertRejected(tx, portId, { ...entry, by });
    await rememberSources(tx, portId, [{ ...entry.note, errorFileSeq: seq }]);
    return { id, name, cause: entry.rejection };
  }

  return batched(lease.write, async (tx, entries: ReceiveEntry[]) => {
    const errors: FileError[] = [];
    const notes: SourceNote[] = [];
    const removed: string[] = [];
    for (const entry of entries) {
      if (entry.kind === 'failed') errors.push(...(await recordFailure(tx, entry)));
      else if (entry.kind === 'rejected') errors.push(await recordRejection(tx, entry));
      else if (entry.kind === 'removed') removed.push(...entry.keys);
      else notes.push(entry.note);
      if (entry.kind === 'not-removed')
        await appendLog(tx, portId, { code: 'source-not-removed', name: entry.name, cause: entry.cause });
    }
    await rememberSources(tx, portId, notes);
    await forgetSources(tx, portId, removed);
    const receipts = entries.filter((entry) => entry.kind === 'received');
    await recordReceived(
      tx,
      portId,
      receipts.map(({ name, folder, modifiedAt, staged }) => ({ name, folder, modifiedAt, content: staged, by })),
    );
    await announceErrors(tx, portId, errors);
    return [];
  });
}
