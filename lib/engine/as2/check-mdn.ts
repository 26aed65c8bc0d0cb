import { type MdnColumns, type MessageRow, storeMdn } from '@/db/as2/messages';
import type { PayloadDisk } from '@/db/payloads/disk';
import { dropStepOutputs } from '@/db/queue/step-outputs';
import type { Tx } from '@/db/store/connection';
import { MessageRefused } from '@/lib/as2/failure';
import { type Judgement, judgeMdn } from '@/lib/as2/mdn/judge';
import { type ReadMdn, readMdn } from '@/lib/as2/mdn/read';
import type { HeaderList, Headers } from '@/lib/as2/mime/headers';
import { currentCertificates, type Partnership } from '@/lib/intake/as2/partnership';
import type { MdnSummary } from '@/lib/model/contract/as2';

type ArrivedMdn = { read: ReadMdn; headers: Headers; body: Buffer };

export type CheckedMdn = Omit<Judgement, 'summary'> & { columns: MdnColumns & { mdn: MdnSummary } };

type Answered = Pick<MessageRow, 'key' | 'fileSeq' | 'mics' | 'dispatch' | 'mdn'>;

/** Those that are part of the proof. Any other could hold a login. */
const proofHeaders = [
  'AS2-Version',
  'AS2-From',
  'AS2-To',
  'Message-ID',
  'Date',
  'Content-Type',
  'Content-Transfer-Encoding',
];

/** Answers with what is wrong if it is no receipt. */
export async function openMdn(
  partnership: Partnership,
  headers: Headers,
  body: Buffer,
  now: number,
): Promise<ArrivedMdn | string> {
  try {
    const trusted = currentCertificates(partnership, now);
    return { read: await readMdn(headers, body, trusted, partnership.settings.acceptCrlfSignature), headers, body };
  } catch (error) {
    if (error instanceof MessageRefused) return error.message;
    throw error;
  }
}

export function checkMdn(
  { read, headers, body }: ArrivedMdn,
  message: Answered,
  host: string,
  now: number,
): CheckedMdn {
  const { summary, cause, mayHaveLanded } = judgeMdn(read, {
    mics: message.mics,
    wantsSignature: message.dispatch?.wantsSignature !== false,
    hadWrongMic: message.mdn?.result === 'wrong-mic',
  });
  const mdnHeaders = proofHeaders.flatMap((name): HeaderList => {
    const value = headers[name.toLowerCase()];
    return value ? [[name, value]] : [];
  });
  const certificate = read.signer?.pem ?? null;
  return {
    cause: cause && { ...cause, host },
    mayHaveLanded,
    columns: { mdnDueAt: null, mdnAt: now, mdn: summary, mdnHeaders, mdnBody: body, certificate },
  };
}

/** A message that the partner has refused is not sent again: a repeat would only get the same answer. */
export async function recordMdn(tx: Tx, disk: PayloadDisk, message: Answered, checked: CheckedMdn): Promise<void> {
  await storeMdn(tx, message.key, checked.columns);
  if (!checked.mayHaveLanded) await dropStepOutputs(tx, disk, [message.fileSeq]);
}
