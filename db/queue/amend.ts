import { and, eq, inArray, isNull, notInArray } from 'drizzle-orm';
import type { PayloadDisk } from '../payloads/disk';
import { releasePayloads } from '../payloads/rows';
import { countMovement, type Movement } from '../ports/counters';
import type { StoredPort } from '../ports/load';
import { applyEvent } from '../ports/standings';
import { updateState } from '../ports/state';
import type { Tx } from '../store/connection';
import { dropStepOutputs } from './step-outputs';

// Each of these takes the port as its job loaded it, and a few hundred of its files at most.

/** What deleting needs to know of the files' port. */
export type FileOwner = { id: string; state: Pick<StoredPort['state'], 'inFlight' | 'unsent'> };

export type DeletedFile = { id: string; name: string };

const untried = {
  attempts: 0,
  failedTries: 0,
  refusals: 0,
  isSuspect: false,
  isSetAside: false,
  largestSentSince: -1,
  blockedSince: null,
  retryAt: null,
  cause: null,
};

/** Files that are on their way are left alone. Answers with those that went. */
export async function deleteFiles(tx: Tx, disk: PayloadDisk, port: FileOwner, seqs: number[]): Promise<DeletedFile[]> {
  const { files } = tx.t;
  const deleted = await tx.q
    .delete(files)
    .where(and(inArray(files.seq, seqs), eq(files.portId, port.id), notInArray(files.seq, port.state.inFlight)))
    .returning({ seq: files.seq, id: files.id, name: files.name, status: files.status, payloadSeq: files.payloadSeq });
  const movement: Movement = {};
  for (const { status } of deleted) movement[status] = (movement[status] ?? 0) - 1;
  await countMovement(tx, port.id, movement);
  await releasePayloads(
    tx,
    disk,
    deleted.flatMap(({ payloadSeq }) => payloadSeq ?? []),
  );
  await dropStepOutputs(
    tx,
    disk,
    deleted.map(({ seq }) => seq),
  );
  // A later file of the same name, or a marker, may have been waiting for one of these.
  if (movement.unsent || movement.error)
    await updateState(tx, port.id, { sendDueAt: port.state.unsent + (movement.unsent ?? 0) > 0 ? 0 : null });
  return deleted;
}

/** Gives files in Error a fresh start, and leaves the others alone. Answers with how many. */
export async function requeueFiles(tx: Tx, port: StoredPort, seqs: number[]): Promise<number> {
  const { files, sourceFiles } = tx.t;
  const inError = and(inArray(files.seq, seqs), eq(files.portId, port.id), eq(files.status, 'error'));
  const outgoing = await tx.q
    .update(files)
    .set({ status: 'unsent', dueAt: 0, ...untried })
    .where(and(inError, eq(files.direction, 'send')))
    .returning({ seq: files.seq });
  if (outgoing.length > 0) await updateState(tx, port.id, { sendDueAt: 0 });

  // What could not be fetched is forgotten, so the next receive takes it as a new file. What was fetched and
  // rejected stays, since ours may be the only copy.
  const incoming = await tx.q
    .delete(files)
    .where(and(inError, isNull(files.payloadSeq)))
    .returning({ seq: files.seq });
  if (incoming.length > 0) {
    const forgotten = inArray(
      sourceFiles.errorFileSeq,
      incoming.map(({ seq }) => seq),
    );
    await tx.q.delete(sourceFiles).where(and(eq(sourceFiles.portId, port.id), forgotten));
    await applyEvent(tx, port, { kind: 'source-requeued' });
  }

  const count = outgoing.length + incoming.length;
  await countMovement(tx, port.id, { unsent: outgoing.length, error: -count });
  return count;
}
