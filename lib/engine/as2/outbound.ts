import { lastMessageOf, type MessageRow, messageKey, type SentMessage, storeSentMessages } from '@/db/as2/messages';
import type { DueFile } from '@/db/queue/due';
import type { StepOutput } from '@/db/queue/step-outputs';
import { batched } from '@/db/store/batch';
import { bareMessageId } from '@/lib/as2/names';
import { type Partnership, partnershipOf } from '@/lib/intake/as2/partnership';
import { type As2Note, encryptionOf } from '@/lib/intake/as2/step';
import { keyFault } from '@/lib/intake/steps/port-keys';
import type { Agent } from '@/lib/model/actor';
import { maskedUrl } from '@/lib/model/port-types/hidden-parts';
import { TransportError } from '@/lib/model/transport-error';
import type { Delivery } from '@/lib/transports/transport';
import type { PortLease } from '../runs/port-lease';
import type { Outcome } from '../send/ledger';
import type { Prepared } from '../send/preparer';
import { awaitReceipt, giveUp, keepWaiting, unlessAnswered } from './await-receipt';
import { checkMdn, openMdn, recordMdn } from './check-mdn';
import { requestHeaders } from './request-headers';

/** One try of a file on an AS2 port. */
export type As2Try = {
  /** Set if nothing is to be posted: the receipt may still come, or has been given up on. */
  outcome?: Outcome;
  /** Whether a stored message must go as it is, although the port's settings have changed. */
  mustRepeat(stored: StepOutput): boolean;
  send(message: Prepared, post: (headers: Record<string, string>) => Promise<Delivery>): Promise<Outcome>;
};

/** Gives the outcome of a failed post. It also ends the cycle after a connection fault. */
type OutcomeOfError = (error: TransportError) => Outcome;

/** The part of a send cycle that is particular to AS2: a file has gone only when its receipt says so. */
export class As2Outbound {
  readonly #storeMessage: (message: SentMessage) => Promise<unknown>;

  constructor(
    private readonly lease: PortLease,
    private readonly by: Agent,
    private readonly outcomeOfError: OutcomeOfError,
  ) {
    this.#storeMessage = batched(lease.write, async (tx, messages: SentMessage[]) => {
      await storeSentMessages(tx, messages);
      return [];
    });
  }

  async tryOf(file: DueFile): Promise<As2Try> {
    const { context, port } = this.lease;
    const partnership = await partnershipOf(context.store, port);
    if (!partnership) throw keyFault({ code: 'as2-setup' });
    const last = await this.lease.read((db) => lastMessageOf(db, file.seq));
    const isUnanswered = last !== undefined && (last.mdn === null || last.mdn.result === 'unverified');
    const mayHaveIt = isUnanswered && (file.mayHaveLanded || last.sends > 0);
    return {
      outcome: last && this.#whileAwaited(file, last, partnership),
      // A second message would be a second order. But nothing goes less encrypted than the port now asks.
      mustRepeat: ({ notes }) =>
        mayHaveIt && encryptionOf(partnership).every((kind) => (notes.as2 as As2Note).encryption.includes(kind)),
      send: (message, post) => this.#send(file, message.notes?.as2 as As2Note, partnership, last, post),
    };
  }

  #whileAwaited(file: DueFile, { key, sends, mdnDueAt }: MessageRow, { settings }: Partnership): Outcome | undefined {
    if (file.cause?.code !== 'receipt-awaited' || mdnDueAt === null) return undefined;
    if (mdnDueAt > this.lease.context.store.clock.now()) return keepWaiting(file, key);
    return sends > settings.mdnRepeats ? giveUp(file, key) : undefined;
  }

  async #send(
    file: DueFile,
    note: As2Note,
    partnership: Partnership,
    last: MessageRow | undefined,
    post: Parameters<As2Try['send']>[1],
  ): Promise<Outcome> {
    const { context, port, isManual } = this.lease;
    const { settings, certificates } = partnership;
    const { store } = context;
    const { messageId, mics, layers } = note;
    const wantsSignature = settings.signedMdn && certificates.length > 0;
    const headers = requestHeaders(note, settings, wantsSignature, context.publicUrl?.());
    const key = messageKey(port.id, bareMessageId(messageId));
    const [location, timeoutMs] = [maskedUrl(settings.url.replace(/[?#].*/s, '')), settings.mdnTimeoutSeconds * 1000];
    const { mdn } = settings;
    const dispatch = { mdn, wantsSignature, by: this.by, instance: store.instance, revision: port.revision, location };
    // Before the post, since an asynchronous receipt can come before its answer does.
    const mdnDueAt = mdn === 'async' ? store.clock.now() + timeoutMs : null;
    await this.#storeMessage({ key, portId: port.id, fileSeq: file.seq, messageId, mics, layers, dispatch, mdnDueAt });
    const earlier = last?.key === key ? last : undefined;
    const mayBeAnswered = mdn === 'async' || last?.dispatch?.mdn === 'async';

    let delivery: Delivery;
    try {
      delivery = await post(headers);
    } catch (error) {
      if (!mayBeAnswered || !(error instanceof TransportError) || this.lease.cutOff.aborted) throw error;
      return unlessAnswered(file, this.outcomeOfError(error));
    }
    if (mdn === 'async') {
      // Once receipts have rejected our messages, a 200 no longer shows that the port works.
      const isSuccess = isManual || port.state.progress.send.lastCause?.code !== 'receipt-rejected';
      return awaitReceipt(file, key, { timeoutMs, isSuccess, wasRepeated: delivery.wasRepeated });
    }
    const message = { key, fileSeq: file.seq, mics, dispatch, mdn: earlier?.mdn ?? null };
    const outcome: Outcome =
      mdn === 'none' ? { kind: 'went', delivery } : await this.#judge(delivery, message, partnership);
    return mayBeAnswered ? unlessAnswered(file, outcome) : outcome;
  }

  /** What the answer to a post says, where it is to be the receipt. */
  async #judge(
    delivery: Delivery,
    message: Parameters<typeof checkMdn>[1],
    partnership: Partnership,
  ): Promise<Outcome> {
    const { context, port } = this.lease;
    const now = context.store.clock.now();
    const { status: httpStatus, headers, body } = delivery.response as NonNullable<Delivery['response']>;
    const arrived = await openMdn(partnership, headers, body, now);
    const isProblem = typeof arrived === 'string';
    if (isProblem || messageKey(port.id, bareMessageId(arrived.read.originalMessageId ?? '')) !== message.key) {
      const detail = `${delivery.reply}\n${isProblem ? arrived : `Original-Message-ID: ${arrived.read.originalMessageId}`}`;
      const cause = {
        code: 'receipt-invalid',
        httpStatus,
        host: port.host,
        detail: detail.slice(0, 1000).replaceAll('\0', ''),
      } as const;
      return { kind: 'failed', cause, mayHaveLanded: true };
    }
    const checked = checkMdn(arrived, message, port.host, now);
    const { cause, mayHaveLanded } = checked;
    const isConnectionFault = cause?.code === 'receipt-rejected' || cause?.code === 'receipt-invalid';
    return {
      ...(cause
        ? this.outcomeOfError(new TransportError(cause, { isConnectionFault, mayHaveLanded }))
        : { kind: 'went', delivery }),
      inCommit: (tx) => recordMdn(tx, context.store.disk, message, checked).then(() => true),
    };
  }
}
