import { type MessageRow, mdnsToPost, nextPostAt, updateMessage } from '@/db/as2/messages';
import { unreleasedRestore } from '@/db/backup/restore';
import { loadPort } from '@/db/ports/load';
import { appendLog } from '@/db/records/append';
import { type Routine, type RoutineOptions, startRoutine } from '@/db/routine';
import type { Tx } from '@/db/store/connection';
import type { Store } from '@/db/store/store';
import type { Mdn } from '@/lib/as2/mdn/write';
import { type Partnership, partnershipOf } from '@/lib/intake/as2/partnership';
import type { Cause } from '@/lib/model/cause';
import { mayPostMdnTo } from '@/lib/model/port-types/as2';
import { TransportError } from '@/lib/model/transport-error';
import { withGlobalProxy } from '../connections/global-proxy';
import { connectOptions } from '../connections/session-pool';

/** The waits between tries. They add up to about a day. */
const waitsSeconds = [5, 15, 60, 300, 900, 3600, 3 * 3600, 6 * 3600, 12 * 3600];
const mostAtOnce = 32;
/** After this time, another instance or a restart takes over a receipt that was being posted. */
const claimMs = 20_000;

/** Null if the partner took it. A failure here is no cycle, so it changes no backoff. */
export async function tryToPost(
  store: Store,
  partnership: Partnership,
  url: string,
  mdn: Mdn,
  signal: AbortSignal,
): Promise<Cause | null> {
  const { port, settings } = partnership;
  if (!mayPostMdnTo(settings, url)) return { code: 'path-forbidden' };
  const { postMdn } = await import('@/lib/transports/as2/post-mdn');
  const endpoint = await withGlobalProxy(store, { type: 'as2', settings });
  try {
    await postMdn(endpoint.settings, url, mdn, connectOptions(store, port, 'send', signal));
    return null;
  } catch (error) {
    if (error instanceof TransportError) return error.cause;
    throw error;
  }
}

async function recordTry(
  tx: Tx,
  { seq, portId, messageId, postTries }: MessageRow,
  cause: Cause | null,
): Promise<void> {
  const waitSeconds = cause ? waitsSeconds[postTries] : undefined;
  const postAt = waitSeconds === undefined ? null : tx.now + waitSeconds * 1000;
  await updateMessage(tx, seq, { postAt, postTries: postTries + 1, ...(!cause && { postUrl: null }) });
  if (cause && postAt === null) await appendLog(tx, portId, { code: 'as2-receipt-unposted', messageId, cause });
  tx.touch('files', portId);
}

/** Posts our asynchronous receipts, also while their ports are paused or held. */
export function startMdnPoster(options: RoutineOptions): Routine {
  const { store, onFault } = options;
  const posting = new Map<number, Promise<void>>();

  async function post(message: MessageRow, signal: AbortSignal): Promise<void> {
    const port = await loadPort(store.read, message.portId);
    const partnership = port && (await partnershipOf(store, port));
    if (!partnership) return store.write((tx) => updateMessage(tx, message.seq, { postAt: null }));
    const mdn = { headers: message.mdnHeaders, body: message.mdnBody } as Mdn;
    const cause = await tryToPost(store, partnership, message.postUrl as string, mdn, signal);
    if (!cause || !signal.aborted) await store.write((tx) => recordTry(tx, message, cause));
  }

  async function claim(tx: Tx): Promise<MessageRow[]> {
    const due = await mdnsToPost(tx, tx.now, mostAtOnce - posting.size);
    for (const { seq } of due) await updateMessage(tx, seq, { postAt: tx.now + claimMs });
    return due.filter(({ seq }) => !posting.has(seq));
  }

  async function pass(signal: AbortSignal): Promise<number | null> {
    const dueAt = await nextPostAt(store.read);
    if (dueAt === null || dueAt > store.clock.now()) return dueAt;
    if (await unreleasedRestore(store.read)) return store.clock.now() + claimMs;
    if (posting.size >= mostAtOnce) return null;
    for (const message of await store.write(claim)) {
      const done = (): void => {
        posting.delete(message.seq);
        routine.wake();
      };
      posting.set(message.seq, post(message, signal).catch(onFault).finally(done));
    }
    return nextPostAt(store.read);
  }

  const routine = startRoutine(options, { pass, wakesOn: ({ topics }) => topics.includes('instances') });
  async function idle(): Promise<void> {
    do await Promise.all(posting.values()).then(routine.idle);
    while (posting.size > 0);
  }
  return { wake: routine.wake, idle, stop: () => routine.stop().then(idle) };
}
