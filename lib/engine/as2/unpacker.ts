import { insertRequest, type RequestRow, removeRequest, requestsFor } from '@/db/as2/requests';
import { unreleasedRestore } from '@/db/backup/restore';
import type { Staged } from '@/db/payloads/disk';
import { readContent } from '@/db/payloads/rows';
import { type Routine, type RoutineOptions, startRoutine } from '@/db/routine';
import { receiptRequestOf } from '@/lib/as2/mdn/request';
import type { Headers } from '@/lib/as2/mime/headers';
import { type Partnership, partnershipFor } from '@/lib/intake/as2/partnership';
import type { As2Refusal } from '@/lib/model/log-entry';
import { Problem } from '@/lib/model/problem';
import type { Admission } from './admission';
import { chunksOf } from './content-chunks';
import { startMdnPoster, tryToPost } from './post-mdns';
import { type Incoming, type Taking, takeMessage } from './take-message';

type OnRefusal = (portId: string | null, address: string, reason: As2Refusal, text: string) => Promise<void>;

const afterRestoreMs = 20_000;

/** Keeping such a message would hold up those behind it, or keep the disk full. */
function lastingFault(error: unknown): string | undefined {
  if (error instanceof Problem && error.kind === 'storage-full') return 'the disk is full';
  return (error as NodeJS.ErrnoException).code === 'ENOENT' ? 'its bytes are lost' : undefined;
}

/** Unpacks incoming messages, at once or after they have been stored, and sees to their asynchronous receipts. */
export class Unpacker {
  readonly #poster: Routine;
  readonly #stored: Routine;

  constructor(
    private readonly options: RoutineOptions,
    private readonly admission: Admission,
    private readonly onRefusal: OnRefusal,
    private readonly stopping: AbortSignal,
  ) {
    this.#poster = startMdnPoster(options);
    this.#stored = startRoutine(options, {
      wakesOn: ({ topics }) => topics.includes('instances'),
      pass: () => this.#unpackStored(),
    });
  }

  async unpack(incoming: Incoming, address: string): Promise<Taking> {
    const quota = this.admission.diskQuota();
    const taking = await takeMessage(this.options.store, incoming, quota).finally(quota.release);
    const { refusal } = taking;
    if (refusal) await this.onRefusal(incoming.partnership.port.id, address, refusal.modifier, refusal.message);
    else if (incoming.request?.url) this.#poster.wake();
    return taking;
  }

  /** It gets one try and no row, since a stranger can cause any number of these. */
  async postRefusal({ partnership, request }: Incoming, { mdn, refusal }: Taking): Promise<void> {
    if (request?.url && mdn && refusal)
      await tryToPost(this.options.store, partnership, request.url, mdn, this.stopping);
  }

  /** Once this resolves, the message is unpacked even if the process dies first. */
  async store({ authorization: _, cookie: __, ...headers }: Headers, address: string, body: Staged): Promise<void> {
    await this.options.store.write((tx) => insertRequest(tx, { address, headers }, body));
    this.#stored.wake();
  }

  storedAreDone(): Promise<void> {
    return this.#stored.idle();
  }

  async idle(): Promise<void> {
    await this.#stored.idle();
    await this.#poster.idle();
  }

  async stop(): Promise<void> {
    await Promise.all([this.#stored.stop(), this.#poster.stop()]);
  }

  async #unpackStored(): Promise<number | null> {
    const { store } = this.options;
    for (const row of await requestsFor(store.read, store.instance)) {
      if (await unreleasedRestore(store.read)) return store.clock.now() + afterRestoreMs;
      const partnership = await partnershipFor(store, row.headers);
      try {
        await (partnership ? this.#unpackRow(row, partnership) : this.#noteDropped(row, null, 'its port has gone'));
      } catch (error) {
        if (this.stopping.aborted) return null;
        const why = lastingFault(error);
        if (!why) throw error;
        await this.#noteDropped(row, partnership?.port.id ?? null, why);
      }
      await store.write((tx) => removeRequest(tx, store.disk, row.seq));
    }
    return null;
  }

  /** Its sender has no receipt, and so sends it again. */
  #noteDropped({ headers, address }: RequestRow, portId: string | null, why: string): Promise<void> {
    const text = `A stored message was dropped, since ${why}: ${headers['message-id']}`;
    return this.onRefusal(portId, address, 'unexpected-processing-error', text);
  }

  async #unpackRow({ headers, address, size, payloadSeq }: RequestRow, partnership: Partnership): Promise<void> {
    const { store } = this.options;
    const content = await readContent(store.read, store.disk, payloadSeq);
    if (!content) return;
    const request = receiptRequestOf(headers, partnership.identities.length > 0);
    const incoming = { headers, size, body: () => chunksOf(content, this.stopping), partnership, request };
    await this.postRefusal(incoming, await this.unpack(incoming, address));
  }
}
