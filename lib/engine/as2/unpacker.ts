import { insertRequest, type RequestRow, removeRequest, requestsFor } from '@/db/as2/requests';
import { unreleasedRestore } from '@/db/backup/restore';
import type { Staged } from '@/db/payloads/disk';
import { readContent } from '@/db/payloads/rows';
import { type Routine, type RoutineOptions, startRoutine } from '@/db/routine';
import { receiptRequestOf } from '@/lib/as2/mdn/request';
import type { Headers } from '@/lib/as2/mime/headers';
import { partnershipFor } from '@/lib/intake/as2/partnership';
import type { As2Refusal } from '@/lib/model/log-entry';
import { Problem } from '@/lib/model/problem';
import type { Admission } from './admission';
import { chunksOf } from './content-chunks';
import { startMdnPoster, tryToPost } from './post-mdns';
import { type Incoming, type Taking, takeMessage } from './take-message';

type OnRefusal = (portId: string, address: string, reason: As2Refusal, text: string) => Promise<void>;

const afterRestoreMs = 20_000;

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
      try {
        await this.#unpackRow(row);
      } catch (error) {
        if (this.stopping.aborted) return null;
        // Keeping it would keep the disk full. Its sender has no receipt, and so sends it again.
        if (!(error instanceof Problem && error.kind === 'storage-full')) throw error;
      }
      await store.write((tx) => removeRequest(tx, store.disk, row.seq));
    }
    return null;
  }

  async #unpackRow({ headers, address, size, payloadSeq }: RequestRow): Promise<void> {
    const { store } = this.options;
    const [partnership, content] = [
      await partnershipFor(store, headers),
      await readContent(store.read, store.disk, payloadSeq),
    ];
    if (!partnership || !content) return;
    const request = receiptRequestOf(headers, partnership.identities.length > 0);
    const incoming = { headers, size, body: () => chunksOf(content, this.stopping), partnership, request };
    await this.postRefusal(incoming, await this.unpack(incoming, address));
  }
}
