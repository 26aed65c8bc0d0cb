import { findMessage, lastMessageOf, messageKey } from '@/db/as2/messages';
import { findFileBySeq } from '@/db/files/lookup';
import type { Dispatch } from '@/db/schema/as2';
import type { Store } from '@/db/store/store';
import type { Headers } from '@/lib/as2/mime/headers';
import { bareMessageId } from '@/lib/as2/names';
import type { Partnership } from '@/lib/intake/as2/partnership';
import { checkMdn, openMdn, recordMdn } from './check-mdn';
import { settleFile } from './settle-file';

/** Takes an asynchronous receipt for a message of ours. Answers with what is wrong with it, if anything is. */
export async function takeMdn(
  store: Store,
  partnership: Partnership,
  headers: Headers,
  body: Buffer,
): Promise<string | null> {
  const arrived = await openMdn(partnership, headers, body, store.clock.now());
  if (typeof arrived === 'string') return arrived;
  const { id, host } = partnership.port;
  const key = messageKey(id, bareMessageId(arrived.read.originalMessageId ?? ''));
  const known = await findMessage(store.read, key);
  if (known?.dispatch?.mdn !== 'async') return 'The receipt names no message that awaits one.';
  // Whoever has seen the Message-ID could have written it, so it changes nothing.
  if (known.dispatch.wantsSignature && !arrived.read.signer)
    return `The receipt for ${known.messageId} is not signed with the partner's certificate. It says: ${arrived.read.disposition}`;
  await store.write(async (tx) => {
    const message = await lastMessageOf(tx, known.fileSeq);
    // A repeat of the receipt, or one for a message that another has replaced.
    if (message?.key !== key || (message.mdn && message.mdnDueAt === null)) return;
    const file = await findFileBySeq(tx, message.fileSeq);
    if (!file || file.status === 'success') return;
    const checked = checkMdn(arrived, message, host, tx.now);
    await recordMdn(tx, store.disk, message, checked);
    await settleFile(tx, store.disk, file, message.dispatch as Dispatch, checked);
  });
  return null;
}
