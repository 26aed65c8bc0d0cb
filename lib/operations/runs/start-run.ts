import { portNotFound, requirePort } from '@/db/ports/load';
import { appendAudit } from '@/db/records/append';
import { findFilesOfPort, type ManualRun, readRun, requestRun } from '@/db/runs';
import type { Db } from '@/db/store/connection';
import type { Store } from '@/db/store/store';
import type { RunKind, RunView } from '@/lib/model/contract/runs';
import { Problem } from '@/lib/model/problem';
import type { Context, Handler } from '../context';
import { refuseMissingSettings } from '../ports/missing-settings';
import { filesToRetry } from './files-to-retry';
import { runView } from './get-run';

type Request = { portId: string; wait: boolean; fileIds?: string[]; dueOnly?: boolean };

async function seqsOf(db: Db, portId: string, fileIds: string[]): Promise<number[]> {
  const files = new Map((await findFilesOfPort(db, portId, fileIds)).map((file) => [file.id, file]));
  const unknown = fileIds.find((id) => !files.has(id));
  if (unknown) throw new Problem('not-found', 'file-not-found', { id: unknown });
  const inError = [...files.values()].find(({ status }) => status === 'error');
  if (inError) throw new Problem('conflict', 'file-needs-requeue', { id: inError.id });
  return [...files.values()].map(({ seq }) => seq);
}

function whenDone(store: Store, { seq, portId }: ManualRun): Promise<ManualRun> {
  let unsubscribe = (): void => {};
  return new Promise<ManualRun>((resolve, reject) => {
    async function look(): Promise<void> {
      const run = await readRun(store.read, seq);
      if (!run) reject(portNotFound(portId));
      else if (run.state === 'done') resolve(run);
    }
    unsubscribe = store.subscribe(({ topics, ports }) => {
      const mayHaveEnded = topics.includes('runs') || topics.includes('ports');
      if (mayHaveEnded && (ports === 'all' || ports.includes(portId))) look().catch(reject);
    });
    look().catch(reject);
  }).finally(() => unsubscribe());
}

async function startRun(
  { store, by, words }: Context,
  kind: RunKind,
  { portId, wait, fileIds, dueOnly }: Request,
): Promise<RunView> {
  const run = await store.write(async (tx) => {
    const port = await requirePort(tx, portId);
    if (port.type === 'inbox') throw new Problem('conflict', 'inbox-runs-nothing', { id: portId });
    if (kind === 'send' && !port.canSend) throw new Problem('conflict', 'port-cannot-send', { id: portId });
    if (kind !== 'send' && !port.canReceive) throw new Problem('conflict', 'port-cannot-receive', { id: portId });
    refuseMissingSettings(port);
    const named = fileIds?.length ? await seqsOf(tx, portId, fileIds) : null;
    const fileSeqs = named ?? (dueOnly ? await filesToRetry(tx, port) : null);
    await appendAudit(tx, by, `manual-${kind}`, portId);
    return requestRun(tx, { portId, kind, by, fileSeqs });
  });
  return runView(wait ? await whenDone(store, run) : run, words);
}

export const sendFiles: Handler<'sendFiles'> = (context, request) => startRun(context, 'send', request);
export const receiveFiles: Handler<'receiveFiles'> = (context, request) => startRun(context, 'receive', request);
export const skipExistingFiles: Handler<'skipExistingFiles'> = (context, request) => startRun(context, 'skip', request);
