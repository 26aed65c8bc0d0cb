import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import type { Chunks } from '../byte-reader';
import { type Cipher, ciphers, oids } from './algorithms';
import { childrenOf, isOid, notCms, octetsOf, tags } from './ber';
import type { BerStream } from './ber-stream';
import type { Certificate, Identity } from './certificate';
import { der, sequence, set, smallInteger, type Wrapper, wrapped } from './der';
import { contentKey, recipientInfo } from './key-transport';

export type Encryption = { recipient: Certificate; cipher: Cipher; usesOaep?: boolean };

/** DES keeps a parity bit in each byte of its key, and some libraries check it. */
function withOddParity(byte: number): number {
  const ones = (byte >> 1).toString(2).replaceAll('0', '').length;
  return (byte & 0xfe) | (1 - (ones % 2));
}

const decryptionsPerTurn = 2;
let decryptions = 0;
let lastTurn: Promise<void> = Promise.resolve();

/**
 * Node decrypts a key only on the calling thread. With few for each turn of the event loop, a burst of messages holds up
 * neither the pages nor the receipts of those that came first.
 */
function turnToDecrypt(): Promise<void> {
  if (decryptions++ % decryptionsPerTurn === 0) lastTurn = lastTurn.then(() => setImmediate());
  return lastTurn;
}

/** An EnvelopedData. */
export function encrypted(content: Chunks, { recipient, cipher, usesOaep }: Encryption): AsyncGenerator<Buffer> {
  const { name, oid, keyBytes, blockBytes } = ciphers[cipher];
  const random = randomBytes(keyBytes);
  const key = cipher === '3des-cbc' ? Buffer.from(random.map(withOddParity)) : random;
  const iv = randomBytes(blockBytes);
  async function* cipherText(): AsyncGenerator<Buffer> {
    const encryptor = createCipheriv(name, key, iv);
    for await (const chunk of content) yield encryptor.update(chunk);
    yield encryptor.final();
  }
  const wrappers: Wrapper[] = [
    [tags.sequence, oids.envelopedData],
    [tags.context0],
    [tags.sequence, smallInteger(0), set(recipientInfo(key, recipient, usesOaep))],
    [tags.sequence, oids.data, sequence(oid, der(tags.octets, iv))],
  ];
  return wrapped(wrappers, tags.primitive0, cipherText());
}

/**
 * The content of an EnvelopedData, whose type has been read. Bad padding does not end the stream with an error, which
 * could overtake one from inside and so give the padding away. It goes to `onBadPadding`.
 */
export async function* decrypted(
  ber: BerStream,
  identities: Identity[],
  onBadPadding: () => void,
): AsyncGenerator<Buffer> {
  await ber.enter(tags.context0);
  await ber.enter(tags.sequence);
  await ber.element();
  // The originator's certificates, which are optional.
  if ((await ber.peek()).tag === tags.context0) await ber.element();
  const recipients = await ber.element();
  await ber.enter(tags.sequence);
  await ber.element();
  const [id, parameter] = childrenOf(await ber.element());
  const cipher = Object.values(ciphers).find(({ oid }) => isOid(id, oid));
  const iv = octetsOf(parameter);
  if (iv.length !== cipher?.blockBytes) throw notCms();
  await turnToDecrypt();
  const decryptor = createDecipheriv(cipher.name, contentKey(recipients, identities, cipher.keyBytes), iv);
  for await (const chunk of ber.octets(tags.primitive0)) yield decryptor.update(chunk);
  await ber.finish();
  let last: Buffer;
  try {
    last = decryptor.final();
  } catch {
    return onBadPadding();
  }
  yield last;
}
