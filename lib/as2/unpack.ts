import { createHash, type Hash } from 'node:crypto';
import { type Chunks, drain } from './byte-reader';
import type { Certificate } from './cms/certificate';
import { type SignedContent, type Verified, verifyDetached } from './cms/verify';
import { Malformed, MessageRefused } from './failure';
import { decryptionFailed, type Layer, type LayerOptions, LayerReader, type Visitor } from './layers';
import type { Digest, Mic } from './mic';
import type { Headers } from './mime/headers';

/** `body` may be asked for more than once. */
export type Message = { headers: Headers; body(): Chunks };

export type Unpacking = LayerOptions & {
  trusted: Certificate[];
  required: Layer[];
  /** For the MIC of an unsigned message. */
  unsignedDigest: Digest;
  /** For a partner that signs text with CRLF and sends it with LF. */
  triesCrlf?: boolean;
};

export type Unpacked<Payload> = { payload: Payload; mic: Mic; layers: Layer[]; signer: Certificate | undefined };

function checkLayers(headers: Headers, layers: Layer[], required: Layer[]): void {
  const missing = required.filter((layer) => !layers.includes(layer));
  if (missing.length === 0) return;
  if (layers.includes('encrypted') && !headers['content-type']) throw decryptionFailed();
  throw new MessageRefused('insufficient-message-security', `The message must be ${missing.join(' and ')}.`);
}

function withCrlf(observe: (chunk: Buffer) => void): (chunk: Buffer) => void {
  let before = '';
  return (chunk) => {
    const text = before + chunk.toString('latin1');
    observe(Buffer.from(text.replace(/(?<!\r)\n/g, '\r\n').slice(before.length), 'latin1'));
    before = text.endsWith('\r') ? '\r' : '';
  };
}

async function verified(message: Message, options: Unpacking, signature: Buffer, known: Mic): Promise<Verified> {
  const replay: SignedContent['replay'] = (observe) =>
    new LayerReader(options, { onSigned: () => observe, onPayload: (_, content) => drain(content) }).read(
      message.headers,
      message.body(),
    );
  try {
    return await verifyDetached(signature, { known, replay }, options.trusted);
  } catch (error) {
    if (error instanceof Malformed) throw new MessageRefused('authentication-failed', 'The signature cannot be read.');
    if (!options.triesCrlf || !(error instanceof MessageRefused)) throw error;
    return verifyDetached(signature, { replay: (observe) => replay(withCrlf(observe)) }, options.trusted);
  }
}

/**
 * Decrypts, inflates and verifies a message, or throws `MessageRefused`. The signature comes last, so what `keep` has
 * been given is not to be trusted until this resolves.
 */
export async function unpackMessage<Payload>(
  message: Message,
  options: Unpacking,
  keep: (headers: Headers, content: AsyncIterable<Buffer>) => Promise<Payload>,
): Promise<Unpacked<Payload>> {
  let hashing!: { digest: Digest; hash: Hash };
  function startHash(digest: Digest): (chunk: Buffer) => void {
    const hash = createHash(digest);
    hashing = { digest, hash };
    return (chunk) => hash.update(chunk);
  }
  const visitor: Visitor<Payload> = {
    onSigned: (hint) => startHash(hint ?? 'sha256'),
    onUnsigned: () => startHash(options.unsignedDigest),
    onPayload(headers, content, layers) {
      checkLayers(headers, layers, options.required);
      return keep(headers, content);
    },
  };
  const reader = new LayerReader(options, visitor);
  const payload = await reader.read(message.headers, message.body());
  const { layers, signature } = reader;
  const known = { digest: hashing.digest, value: hashing.hash.digest('base64') };
  if (!signature) return { payload, mic: known, layers, signer: undefined };
  const { mic, certificate } = await verified(message, options, signature, known);
  if (reader.inflateFailure) throw reader.inflateFailure;
  return { payload, mic, layers, signer: certificate };
}
