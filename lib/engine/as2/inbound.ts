import { unreleasedRestore } from '@/db/backup/restore';
import type { Staged } from '@/db/payloads/disk';
import { type Content, contentOf } from '@/db/payloads/rows';
import type { RoutineOptions } from '@/db/routine';
import { collect } from '@/lib/as2/byte-reader';
import { structureLimits } from '@/lib/as2/limits';
import { isMdn } from '@/lib/as2/mdn/read';
import { receiptRequestOf } from '@/lib/as2/mdn/request';
import type { Mdn } from '@/lib/as2/mdn/write';
import type { Headers } from '@/lib/as2/mime/headers';
import { type Partnership, partnershipFor } from '@/lib/intake/as2/partnership';
import type { As2Refusal } from '@/lib/model/log-entry';
import { mayPostMdnTo } from '@/lib/model/port-types/as2';
import { Admission } from './admission';
import { chunksOf } from './content-chunks';
import { inboundLimits } from './limits';
import { RefusalLog } from './refusal-log';
import { takeMdn } from './take-mdn';
import type { Incoming } from './take-message';
import { Unpacker } from './unpacker';

export type As2Request = {
  headers: Headers;
  address: string;
  size: number | undefined;
  body: AsyncIterable<Uint8Array>;
};

/** The text is for whoever runs the other side. */
export type As2Answer = Mdn | { status: number; text: string; retryAfterSeconds?: number };

/** `later` goes on after the answer, and the request keeps its place until then. */
type Handled = { answer: As2Answer; later?: Promise<void>; isStored?: boolean };

const accepted = { status: 200, text: '' };

/** Takes the messages and receipts that partners post to us. Nothing here waits for a pause or a hold. */
export class As2Inbound {
  readonly #admission: Admission;
  readonly #log: RefusalLog;
  readonly #unpacker: Unpacker;
  readonly #stopping = new AbortController();
  readonly #later = new Set<Promise<unknown>>();

  constructor(private readonly options: RoutineOptions) {
    this.#admission = new Admission(options.store);
    this.#log = new RefusalLog(options.store);
    this.#unpacker = new Unpacker(options, this.#admission, this.#noteRefusal, this.#stopping.signal);
  }

  async answer(request: As2Request): Promise<As2Answer> {
    const { store } = this.options;
    const { headers, address } = request;
    const partnership = await partnershipFor(store, headers);
    const caller = `${address} ${partnership?.port.id ?? null}`;
    if (this.#admission.hasTooManyRefusals(caller))
      return { status: 429, text: 'Too many messages from this address were refused.', retryAfterSeconds: 1 };
    if (!headers['as2-from'] || !headers['as2-to']) return { status: 400, text: 'AS2-From or AS2-To is missing.' };
    if (!partnership) {
      await this.#noteRefusal(
        null,
        address,
        'unknown-names',
        `AS2-From: ${headers['as2-from']}, AS2-To: ${headers['as2-to']}`,
      );
      return { status: 403, text: 'No partnership here has these two AS2 names. Their letter case counts.' };
    }
    if (partnership.port.missingSettings || (await unreleasedRestore(store.read)))
      return { status: 503, text: 'This partnership is not ready for messages.', retryAfterSeconds: 300 };
    const leave = this.#admission.enter(caller);
    return leave
      ? this.#admitted(request, partnership, leave)
      : { status: 503, text: 'Too many messages are under way.' };
  }

  async idle(): Promise<void> {
    await Promise.all(this.#later);
    await this.#unpacker.idle();
  }

  /** A stored message that is being unpacked is left for the next start. */
  async stop(): Promise<void> {
    this.#stopping.abort();
    await Promise.all([this.#unpacker.stop(), ...this.#later]);
  }

  readonly #noteRefusal = (portId: string | null, address: string, reason: As2Refusal, text: string): Promise<void> => {
    this.#admission.countRefusal(`${address} ${portId}`);
    return this.#log.add(portId, reason, address, text);
  };

  async #admitted(request: As2Request, partnership: Partnership, leave: () => void): Promise<As2Answer> {
    const { store, onFault } = this.options;
    const quota = this.#admission.diskQuota();
    let body: Staged | undefined;
    let handled: Handled | undefined;
    try {
      // To disk first: a signer that uses another digest than it announced has its message read twice.
      body = await store.disk.stage(quota.counted(request.body), request.size);
      handled = await this.#handle(request, partnership, body);
      return handled.answer;
    } finally {
      if (body && !handled?.isStored) await store.disk.discard(body);
      const later = (handled?.later?.catch(onFault) ?? Promise.resolve()).then(() => {
        quota.release();
        leave();
        this.#later.delete(later);
      });
      this.#later.add(later);
    }
  }

  async #handle({ headers, address }: As2Request, partnership: Partnership, staged: Staged): Promise<Handled> {
    const { store } = this.options;
    const { size } = staged;
    const refuse = async (reason: As2Refusal, text: string, status = 400): Promise<Handled> => {
      await this.#noteRefusal(partnership.port.id, address, reason, text);
      return { answer: { status, text } };
    };
    const body = () => chunksOf(contentOf(store.disk, staged) as Content, this.#stopping.signal);
    const small = size <= structureLimits.receiptBytes && (await collect(body(), size));
    if (small && (await isMdn(headers, small))) {
      const problem = await takeMdn(store, partnership, headers, small);
      return problem ? refuse('receipt', problem) : { answer: accepted };
    }
    const { 'message-id': messageId, 'content-type': contentType } = headers;
    if (!contentType || !messageId || messageId.length > structureLimits.messageIdLength)
      return refuse(
        'unexpected-processing-error',
        'A message needs a Content-Type, and a Message-ID of up to 998 characters.',
      );
    const request = receiptRequestOf(headers, partnership.identities.length > 0);
    if (request?.url && !mayPostMdnTo(partnership.settings, request.url))
      return refuse(
        'receipt-host',
        `The receipt's host is not set for this partner: ${request.url.replace(/[?#].*/, '')}`,
        403,
      );
    if (request?.url && size > inboundLimits.unpackFirstBytes) {
      await this.#unpacker.store(headers, address, staged);
      return { answer: accepted, isStored: true, later: this.#unpacker.storedAreDone() };
    }
    const incoming: Incoming = { headers, size, body: small ? () => [small] : body, partnership, request };
    const taking = await this.#unpacker.unpack(incoming, address);
    if (request?.url) return { answer: accepted, later: this.#unpacker.postRefusal(incoming, taking) };
    return { answer: taking.mdn ?? (taking.refusal ? { status: 400, text: taking.refusal.message } : accepted) };
  }
}
