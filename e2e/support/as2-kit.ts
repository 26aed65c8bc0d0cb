import { collect } from '@/lib/as2/byte-reader';
import { readIdentity } from '@/lib/as2/cms/certificate';
import { fileNameOf } from '@/lib/as2/mime/file-name';
import { packMessage } from '@/lib/as2/pack';
import { unpackMessage } from '@/lib/as2/unpack';
import { type Entity, party } from '../servers/as2-openssl';

export const [us, them] = [party('us'), party('them')];
export const [ourIdentity, theirIdentity] = [us, them].map(({ cert, key }) => readIdentity(cert, key));

export const lowerCased = (headers) =>
  Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]));

/** The bytes in chunks of these sizes, in turn. */
export function* inChunks(bytes: Buffer, sizes = [65_536]) {
  for (let at = 0, turn = 0; at < bytes.length; turn++) {
    const chunk = bytes.subarray(at, at + sizes[turn % sizes.length]);
    at += chunk.length;
    yield chunk;
  }
}

/** Our message to them. */
export async function pack(content: Buffer, { name = 'order.edi', digest, cipher, usesPss, usesOaep, ...more } = {}) {
  const packed = packMessage(name, inChunks(content), {
    contentType: 'application/edi-x12',
    signing: digest && { identity: ourIdentity, digest, usesPss, now: Date.now() },
    encryption: cipher && { recipient: theirIdentity, cipher, usesOaep },
    ...more,
  });
  const body = await collect(packed.body, Infinity);
  return { headers: Object.fromEntries(packed.headers), body, mics: packed.mics() };
}

/** Opens a message of either side. */
export async function unpack({ headers, body }: Entity, { chunkSizes, ...options } = {}) {
  const identities = [ourIdentity, theirIdentity];
  const { payload, mic, layers } = await unpackMessage(
    { headers: lowerCased(headers), body: () => inChunks(body, chunkSizes) },
    { identities, trusted: identities, required: [], unsignedDigest: 'sha256', maxInflatedBytes: 2 ** 25, ...options },
    async (inner, content) => ({ name: fileNameOf(inner), content: await collect(content, Infinity) }),
  );
  return { ...payload, mic, layers };
}
