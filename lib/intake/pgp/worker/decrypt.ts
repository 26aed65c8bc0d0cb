import { type Config, decrypt, enums, type Message, type PrivateKey, readMessage, verify } from 'openpgp';
import type { Cause } from '@/lib/model/cause';
import type { ReceiveSetup } from '../jobs';
import { PgpFailure } from './failure';
import { countGarbage } from './garbage';
import { JobInput, webStreamOf } from './input';
import { clockSkewMs, configOf, keyProblem, parsedKey } from './keys';

type Chunks = AsyncIterable<Uint8Array>;
type Streamed = Message<ReadableStream<Uint8Array>>;
type Opened = { data: Chunks; signatures: Awaited<ReturnType<typeof verify>>['signatures'] };

/** Room for the packets around a file that is just within the limit. */
const framingShare = 1.01;
const framingBytes = 64 * 1024;
const headBytes = 4096;
/** A file that grows this much, and past this size, is measured before more of it is stored. */
const suspectRatio = 50;
const suspectBytes = 32 * 1024 ** 2;

const rejected = (cause: Cause): PgpFailure => new PgpFailure('file', cause);
const unreadable: Cause = { code: 'undecryptable', reason: 'pgp-no-message' };
const tooLarge: Cause = { code: 'too-large', reason: 'unpacks-too-large' };
const unsigned: Cause = { code: 'bad-signature', reason: 'pgp-unsigned' };

/** Tells armour from binary by the contents. `otherwise` is the cause if they are neither. */
async function messageOf(chunks: Chunks, config: Config, otherwise: Cause): Promise<Streamed> {
  const rest = chunks[Symbol.asyncIterator]();
  let head = Buffer.alloc(0);
  while (head.length < headBytes) {
    const { done, value } = await rest.next();
    if (done) break;
    head = Buffer.concat([head, value]);
  }
  const armourAt = head.subarray(0, headBytes).indexOf('-----BEGIN PGP MESSAGE-----');
  // A packet begins with a high bit. So does a byte order mark.
  const isArmoured = armourAt >= 0 && ((head[0] as number) < 0x80 || head[0] === 0xef);
  async function* all(): Chunks {
    yield isArmoured ? head.subarray(armourAt) : head;
    yield* { [Symbol.asyncIterator]: () => rest };
  }
  const stream = webStreamOf(all());
  const reading = isArmoured
    ? readMessage({ armoredMessage: stream.pipeThrough(new TextDecoderStream() as never), config })
    : readMessage({ binaryMessage: stream, config });
  return (reading as Promise<Streamed>).catch((error) => {
    throw isTooLarge(error) ? error : rejected(otherwise);
  });
}

const isTooLarge = (error: unknown): boolean => /Maximum decompressed/i.test(String(error));

function isEncrypted({ packets }: Streamed): boolean {
  const { symmetricallyEncryptedData, symEncryptedIntegrityProtectedData, aeadEncryptedData } = enums.packet;
  return (
    packets.filterByTag(symmetricallyEncryptedData, symEncryptedIntegrityProtectedData, aeadEncryptedData).length > 0
  );
}

/** The library's reason is not passed on where it could tell an attacker how far a forged message got. */
async function whyNotDecrypted(message: Streamed, keys: PrivateKey[], error: unknown): Promise<Cause> {
  const code = 'undecryptable';
  if (/not authenticated/.test(String(error))) return { code, reason: 'pgp-no-integrity' };
  const ids = message.getEncryptionKeyIDs();
  const isOurs = ids.some((id) => /^0+$/.test(id.toHex()) || keys.some((key) => key.getKeys(id).length > 0));
  if (!isOurs) return { code, reason: 'pgp-other-key', detail: ids.map((id) => id.toHex().toUpperCase()).join(', ') };
  return /No decryption key packets|key flags/.test(String(error)) ? { code, reason: 'pgp-key-use' } : { code };
}

async function open(setup: ReceiveSetup, chunks: Chunks, now: number): Promise<Opened> {
  const config = {
    ...configOf(setup.pgp),
    // Otherwise the library holds the whole file in memory. The caller releases nothing before the end.
    allowUnauthenticatedStream: true,
    maxDecompressedMessageSize: setup.mostBytes * framingShare + framingBytes,
  };
  const verificationKeys = await Promise.all(setup.signers.map(parsedKey));
  const options = { verificationKeys, format: 'binary', date: new Date(now + clockSkewMs), config } as const;
  const decryptionKeys = (await Promise.all(setup.ownKeys.map(parsedKey))) as PrivateKey[];
  const message = await messageOf(chunks, config, unreadable);
  if (!isEncrypted(message)) {
    if (decryptionKeys.length > 0) throw rejected({ code: 'undecryptable', reason: 'pgp-not-encrypted' });
    return verify({ ...options, message }) as Promise<Opened>;
  }
  const opened = (await decrypt({ ...options, message, decryptionKeys }).catch(async (error) => {
    throw isTooLarge(error) ? error : rejected(await whyNotDecrypted(message, decryptionKeys, error));
  })) as Opened;
  if (opened.signatures.length > 0 || verificationKeys.length === 0) return opened;
  // Some partners sign first, and encrypt the result in a second pass.
  return verify({ ...options, message: await messageOf(opened.data, config, unsigned) }) as Promise<Opened>;
}

/** Null if one of the port's signers has signed it. */
async function signatureProblem(setup: ReceiveSetup, { signatures }: Opened, now: number): Promise<Cause | null> {
  const detail = signatures.map(({ keyID }) => keyID.toHex().toUpperCase()).join(', ');
  let cause: Cause = signatures.length > 0 ? { code: 'bad-signature', reason: 'pgp-other-signer', detail } : unsigned;
  for (const { keyID, verified } of signatures) {
    for (const signer of setup.signers) {
      if ((await parsedKey(signer)).getKeys(keyID).length === 0) continue;
      const problem = await keyProblem(signer, 'getSigningKey', setup.pgp, now, keyID);
      const failure = await verified.then(() => null, String);
      if (!problem && failure === null) return null;
      const reason = failure?.includes('hash algorithm: SHA1') ? 'pgp-sha1' : undefined;
      cause = problem ?? { code: 'bad-signature', reason, detail: reason ? undefined : (failure as string) };
    }
  }
  return cause;
}

/** Stores nothing, so that a file which is too large cannot fill the disk first. */
async function checkUnpackedSize(setup: ReceiveSetup, { file }: JobInput, now: number): Promise<void> {
  const input = new JobInput(file);
  try {
    let size = 0;
    for await (const { length } of (await open(setup, input.chunks(), now)).data) {
      countGarbage(length);
      size += length;
      if (size > setup.mostBytes) throw rejected(tooLarge);
    }
  } finally {
    input.close();
  }
}

/** It ends without an error only if the file is whole, and signed as the port demands. */
export async function* decryptFile(setup: ReceiveSetup, input: JobInput, now: number): AsyncGenerator<Uint8Array> {
  let opened: Opened;
  try {
    opened = await open(setup, input.chunks(), now);
    let size = 0;
    let uncheckedBytes = Math.max(suspectBytes, suspectRatio * input.file.size);
    for await (const chunk of opened.data) {
      size += chunk.length;
      if (size > setup.mostBytes) throw rejected(tooLarge);
      if (size > uncheckedBytes) {
        await checkUnpackedSize(setup, input, now);
        uncheckedBytes = Infinity;
      }
      yield chunk;
    }
  } catch (error) {
    if (error instanceof PgpFailure) throw error;
    throw rejected(isTooLarge(error) ? tooLarge : { code: 'undecryptable' });
  }
  const problem = setup.signers.length > 0 && (await signatureProblem(setup, opened, now));
  if (problem) throw rejected(problem);
}
