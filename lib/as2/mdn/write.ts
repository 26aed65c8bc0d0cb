import { collect } from '../byte-reader';
import type { Identity } from '../cms/certificate';
import type { MessageRefused } from '../failure';
import { commonHeaders, newMessageId } from '../message-headers';
import { type Mic, spellingOf } from '../mic';
import { type HeaderList, headerBlock } from '../mime/headers';
import { newBoundary } from '../mime/multipart';
import { quotedName, unquotedName } from '../names';
import { type Entity, signedEntity } from '../pack';
import type { ReceiptRequest } from './request';

/** A receipt as it travels. */
export type Mdn = { headers: HeaderList; body: Buffer };

/** The message that is answered. Its names and ID are as they came. */
export type Original = { from: string; to: string; messageId: string; request: ReceiptRequest };

export type Result = { mic: Mic } | { refusal: MessageRefused } | { unmet: NonNullable<ReceiptRequest['unmet']> };

/** In the sender's own quoting, unless it left out quotes that are needed. */
const echoed = (name: string): string => (unquotedName(name) === name ? quotedName(name) : name);

export const takenText = 'The message was received and stored. This does not say that its content has been read.';

function report({ to, messageId, request }: Original, result: Result): Entity {
  let text = takenText;
  let disposition = 'processed';
  if ('refusal' in result)
    [text, disposition] = [result.refusal.message, `processed/error: ${result.refusal.modifier}`];
  if ('unmet' in result)
    [text, disposition] = ['The receipt cannot be made as required.', `failed/failure: ${result.unmet}`];
  const fields: HeaderList = [
    ['Reporting-UA', 'Breakwater'],
    ['Original-Recipient', `rfc822; ${echoed(to)}`],
    ['Final-Recipient', `rfc822; ${echoed(to)}`],
    ['Original-Message-ID', messageId],
    ['Disposition', `automatic-action/MDN-sent-automatically; ${disposition}`],
  ];
  if ('mic' in result) {
    const { digest, value } = result.mic;
    const spelling = request.digests.find((asked) => asked.digest === digest)?.spelling ?? spellingOf(digest);
    fields.push(['Received-Content-MIC', `${value}, ${spelling}`]);
  }
  const boundary = newBoundary();
  const partStart = (type: string): Buffer[] => [
    Buffer.from(`--${boundary}\r\n`),
    headerBlock([
      ['Content-Type', type],
      ['Content-Transfer-Encoding', '7bit'],
    ]),
  ];
  const body = Buffer.concat([
    ...partStart('text/plain; charset=us-ascii'),
    Buffer.from(`${text}\r\n\r\n`),
    ...partStart('message/disposition-notification'),
    headerBlock(fields),
    Buffer.from(`--${boundary}--\r\n`),
  ]);
  const type = `multipart/report; report-type=disposition-notification; boundary="${boundary}"`;
  return { headers: [['Content-Type', type]], body: [body] };
}

/** It is signed if that was asked for and `signer` is given. */
export async function writeMdn(
  original: Original,
  result: Result,
  now: number,
  signer?: { identity: Identity; usesPss?: boolean },
): Promise<Mdn> {
  const { from, to, request } = original;
  const { digest = 'sha256', spelling } = request.digests.find((asked) => asked.digest !== 'md5') ?? {};
  let entity = report(original, result);
  if (signer && request.isSigned) entity = signedEntity(entity, { ...signer, digest, micalg: spelling, now });
  return {
    headers: [...commonHeaders(echoed(to), echoed(from), newMessageId(), now), ...entity.headers],
    body: await collect(entity.body, Infinity),
  };
}
