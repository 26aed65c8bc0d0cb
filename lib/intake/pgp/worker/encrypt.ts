import { createMessage, encrypt, type PrivateKey, sign } from 'openpgp';
import type { SendSetup } from '../jobs';
import { type JobInput, webStreamOf } from './input';
import { checkKeys, configOf, parsedKey } from './keys';

type Output = Uint8Array | string;

async function protect(setup: SendSetup, input: JobInput, now: number): Promise<Output | AsyncIterable<Output>> {
  const { content, name } = input.file;
  const date = new Date(now);
  const binary = 'bytes' in content ? content.bytes : webStreamOf(input.chunks());
  // The packet has one byte for the name's length.
  const filename = Buffer.byteLength(name) < 256 ? name.slice(name.lastIndexOf('/') + 1) : undefined;
  const options = {
    message: await createMessage({ binary, filename, date }),
    signingKeys: (await Promise.all(setup.signers.map(parsedKey))) as PrivateKey[],
    format: (setup.pgp.armor ? 'armored' : 'binary') as 'binary',
    date,
    config: configOf(setup.pgp),
  };
  const encryptionKeys = await Promise.all(setup.recipients.map(parsedKey));
  return (encryptionKeys.length > 0 ? encrypt({ ...options, encryptionKeys }) : sign(options)) as Promise<Output>;
}

/** Encrypts, signs, or both in one pass. */
export async function* encryptFile(setup: SendSetup, input: JobInput, now: number): AsyncGenerator<Uint8Array> {
  const output = await protect(setup, input, now).catch(async (error) => {
    // A key may have expired since the cycle began.
    await checkKeys(setup, now);
    throw error;
  });
  const chunks = typeof output === 'string' || output instanceof Uint8Array ? [output] : output;
  for await (const chunk of chunks) yield typeof chunk === 'string' ? Buffer.from(chunk) : chunk;
}
