import { hash } from 'node:crypto';
import { extname } from 'node:path/posix';
import type { Staged } from '@/db/payloads/disk';
import type { Store } from '@/db/store/store';
import { MessageRefused } from '@/lib/as2/failure';
import type { Layer } from '@/lib/as2/layers';
import type { ReceiptRequest } from '@/lib/as2/mdn/request';
import { type Mdn, type Result, writeMdn } from '@/lib/as2/mdn/write';
import { fileNameOf } from '@/lib/as2/mime/file-name';
import { contentTypeOf, type Headers } from '@/lib/as2/mime/headers';
import { type Message, unpackMessage } from '@/lib/as2/unpack';
import { currentCertificates, type Partnership } from '@/lib/intake/as2/partnership';
import { limits, maxInflatedBytes } from '@/lib/model/limits';
import { Problem } from '@/lib/model/problem';
import type { DiskQuota } from './admission';
import { recordMessage } from './record-message';

/** A whole request whose names have found a port. */
export type Incoming = Message & { size: number; partnership: Partnership; request: ReceiptRequest | undefined };

/** `mdn` is undefined if none was asked for. */
export type Taking = { mdn: Mdn | undefined; refusal?: MessageRefused };

/** A name that no folder would take is made safe and not refused, since the partner cannot see why. */
function storedName(headers: Headers, messageId: string): string {
  const name = fileNameOf(headers)?.replace(/[\p{Cc}\p{Cs}]/gu, '_') ?? `as2-${hash('sha256', messageId).slice(0, 16)}`;
  if (Buffer.byteLength(name) <= limits.fileNameBytes) return name;
  const extension = extname(name).slice(0, 16);
  const room = new Uint8Array(limits.fileNameBytes - Buffer.byteLength(extension));
  return name.slice(0, new TextEncoder().encodeInto(name, room).read) + extension;
}

function requiredLayers({ settings }: Partnership): Layer[] {
  return [
    ...(settings.sign === 'none' ? [] : ['signed' as const]),
    ...(settings.encrypt === 'none' ? [] : ['encrypted' as const]),
  ];
}

async function mdnFor(
  { headers, partnership, request }: Incoming,
  result: Result,
  now: number,
): Promise<Mdn | undefined> {
  if (!request) return undefined;
  const { 'as2-from': from = '', 'as2-to': to = '', 'message-id': messageId = '' } = headers;
  const [identity] = partnership.identities;
  return writeMdn(
    { from, to, messageId, request },
    result,
    now,
    identity && { identity, usesPss: partnership.settings.rsaPss },
  );
}

/** Verifies a message and stores its file, once however often it comes. Only then is there a receipt that says so. */
export async function takeMessage(store: Store, incoming: Incoming, quota: DiskQuota): Promise<Taking> {
  const { partnership, request, headers } = incoming;
  const now = store.clock.now();
  if (request?.unmet) {
    const refusal = new MessageRefused('unexpected-processing-error', `The receipt cannot be made: ${request.unmet}.`);
    return { mdn: await mdnFor(incoming, { unmet: request.unmet }, now), refusal };
  }
  let unkept: Staged | undefined;
  async function stage(inner: Headers, content: AsyncIterable<Buffer>): Promise<{ name: string; staged: Staged }> {
    if (contentTypeOf(inner).value.startsWith('multipart/'))
      throw new MessageRefused('unexpected-processing-error', 'A message must hold one file, and not a multipart.');
    unkept = await store.disk.stage(quota.counted(content));
    return { name: storedName(inner, headers['message-id'] as string), staged: unkept };
  }
  try {
    const unpacked = await unpackMessage(
      incoming,
      {
        identities: partnership.identities,
        trusted: currentCertificates(partnership, now),
        required: requiredLayers(partnership),
        unsignedDigest: request?.digests[0]?.digest ?? 'sha1',
        maxInflatedBytes: maxInflatedBytes(incoming.size),
        triesCrlf: partnership.settings.acceptCrlfSignature,
      },
      stage,
    );
    const writeTaken = (): Promise<Mdn | undefined> => mdnFor(incoming, { mic: unpacked.mic }, now);
    const messageId = headers['message-id'] as string;
    unkept = undefined;
    const recorded = await recordMessage(store, { ...unpacked, partnership, messageId, request, writeMdn: writeTaken });
    if (recorded !== 'conflict') return recorded;
    throw new MessageRefused('unexpected-processing-error', 'This Message-ID was used before, for other content.');
  } catch (error) {
    const isTooLarge = error instanceof Problem && error.kind === 'too-large';
    const refusal = isTooLarge
      ? new MessageRefused('unexpected-processing-error', 'The file is over the size limit.')
      : error;
    if (!(refusal instanceof MessageRefused)) throw error;
    return { mdn: await mdnFor(incoming, { refusal }, now), refusal };
  } finally {
    if (unkept) await store.disk.discard(unkept);
  }
}
