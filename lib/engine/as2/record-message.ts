import { findMessage, insertMessage, type MessageRow, messageKey, updateMessage } from '@/db/as2/messages';
import type { Staged } from '@/db/payloads/disk';
import type { Store } from '@/db/store/store';
import type { ReceiptRequest } from '@/lib/as2/mdn/request';
import { type Mdn, takenText } from '@/lib/as2/mdn/write';
import { micText } from '@/lib/as2/mic';
import { bareMessageId } from '@/lib/as2/names';
import type { Unpacked } from '@/lib/as2/unpack';
import { accept } from '@/lib/intake/accept';
import type { Partnership } from '@/lib/intake/as2/partnership';
import { as2NamesOf } from '@/lib/model/port-types/as2';

/** A message that has been verified. */
type Verified = Unpacked<{ name: string; staged: Staged }> & {
  partnership: Partnership;
  messageId: string;
  request: ReceiptRequest | undefined;
  /** Undefined if none is asked for. */
  writeMdn(): Promise<Mdn | undefined>;
};

/** A `conflict` has the Message-ID of an earlier message, and another MIC. */
type Recorded = { mdn: Mdn | undefined } | 'conflict';

function mdnColumns({ request, mic }: Verified, mdn: Mdn | undefined, now: number): Partial<MessageRow> {
  if (!mdn || !request) return {};
  const summary = { isSigned: request.isSigned, disposition: 'processed', text: takenText, mic: micText(mic) };
  return { mdnAt: now, mdn: { result: 'confirmed', ...summary }, mdnHeaders: mdn.headers, mdnBody: mdn.body };
}

function postColumns({ request }: Verified, now: number): Partial<MessageRow> {
  return request?.url ? { postUrl: request.url, postAt: now, postTries: 0 } : {};
}

/** A repeat gets the receipt that the message got before, unless it asks for another kind. */
async function answerRepeat(store: Store, message: Verified, first: MessageRow): Promise<Recorded> {
  const { request, mic } = message;
  if (!first.mics.includes(micText(mic))) return 'conflict';
  if (!request) return { mdn: undefined };
  const fresh = first.mdn?.isSigned === request.isSigned ? undefined : await message.writeMdn();
  if (fresh || request.url)
    await store.write((tx) =>
      updateMessage(tx, first.seq, { ...mdnColumns(message, fresh, tx.now), ...postColumns(message, tx.now) }),
    );
  return { mdn: fresh ?? ({ headers: first.mdnHeaders, body: first.mdnBody } as Mdn) };
}

/** A message's file, its Message-ID and its receipt are one commit. The contents of a repeat are discarded. */
export async function recordMessage(store: Store, message: Verified): Promise<Recorded> {
  const { partnership, messageId, payload } = message;
  const { port, settings } = partnership;
  const key = messageKey(as2NamesOf(settings), bareMessageId(messageId));
  // It outlives its file, which an operator may have deleted.
  const first = await findMessage(store.read, key);
  if (first) {
    await store.disk.discard(payload.staged);
    return answerRepeat(store, message, first);
  }
  const mdn = await message.writeMdn();
  const { isRepeat } = await accept(store, {
    portId: port.id,
    port,
    direction: 'receive',
    name: payload.name,
    content: payload.staged,
    by: { kind: 'partner', name: settings.partnerId },
    idempotencyKey: `as2 ${key}`,
    async inCommit(tx, recorded) {
      if (recorded.isRepeat) return;
      await insertMessage(tx, {
        key,
        portId: port.id,
        fileSeq: recorded.file.seq,
        direction: 'receive',
        messageId,
        mics: [micText(message.mic)],
        layers: message.layers,
        certificate: message.signer?.pem ?? null,
        ...mdnColumns(message, mdn, tx.now),
        ...postColumns(message, tx.now),
      });
    },
  });
  return isRepeat ? answerRepeat(store, message, (await findMessage(store.read, key)) as MessageRow) : { mdn };
}
