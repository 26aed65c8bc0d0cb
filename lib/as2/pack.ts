import { createHash } from 'node:crypto';
import { type Chunks, observed } from './byte-reader';
import { compressed } from './cms/compression';
import { type Encryption, encrypted } from './cms/envelope';
import { type Signing, signDetached } from './cms/sign';
import { type Digest, type Mic, spellingOf } from './mic';
import { dispositionOf } from './mime/file-name';
import { type HeaderList, headerBlock } from './mime/headers';
import { newBoundary } from './mime/multipart';
import { base64Lines, toBase64 } from './mime/transfer-encoding';

export type Entity = { headers: HeaderList; body: Chunks };

/** `micalg` is the digest's name as this partner spells it. */
export type SigningLayer = Signing & { micalg?: string };

export type Packing = {
  contentType: string;
  /** For products that find no signature in a message that is all binary. */
  usesBase64?: boolean;
  compress?: boolean;
  signing?: SigningLayer;
  encryption?: Encryption;
};

/** `mics` is whole once `body` has been read. A receipt may hold any one of them. */
export type Packed = Entity & { mics(): Mic[] };

const binary: HeaderList[number] = ['Content-Transfer-Encoding', 'binary'];
const base64: HeaderList[number] = ['Content-Transfer-Encoding', 'base64'];

async function* bytesOf({ headers, body }: Entity): AsyncGenerator<Buffer> {
  yield headerBlock(headers);
  yield* body;
}

function cmsEntity(smimeType: string, name: string, body: Chunks): Entity {
  const type = `application/pkcs7-mime; smime-type=${smimeType}; name=${name}`;
  return { headers: [['Content-Type', type], binary, ['Content-Disposition', dispositionOf(name)]], body };
}

function inBase64({ headers, body }: Entity): Entity {
  return { headers: headers.map((header) => (header === binary ? base64 : header)), body: toBase64(body) };
}

/** A `multipart/signed`. `onDigest` gets the digest of its first part. */
export function signedEntity(entity: Entity, signing: SigningLayer, onDigest?: (mic: Mic) => void): Entity {
  const { digest, micalg = spellingOf(digest) } = signing;
  const boundary = newBoundary();
  async function* body(): AsyncGenerator<Buffer> {
    const hash = createHash(digest);
    yield Buffer.from(`--${boundary}\r\n`);
    yield* observed(bytesOf(entity), (chunk) => hash.update(chunk));
    const contentDigest = hash.digest();
    onDigest?.({ digest, value: contentDigest.toString('base64') });
    yield Buffer.concat([
      Buffer.from(`\r\n--${boundary}\r\n`),
      headerBlock([
        ['Content-Type', 'application/pkcs7-signature; name=smime.p7s; smime-type=signed-data'],
        base64,
        ['Content-Disposition', dispositionOf('smime.p7s')],
      ]),
      base64Lines(await signDetached(contentDigest, signing)),
      Buffer.from(`\r\n--${boundary}--\r\n`),
    ]);
  }
  const type = `multipart/signed; protocol="application/pkcs7-signature"; micalg=${micalg}; boundary="${boundary}"`;
  return { headers: [['Content-Type', type]], body: body() };
}

/** For an unsigned message we ask for this digest. Older products answer with SHA-1 all the same. */
export const unsignedDigest: Digest = 'sha256';

/** Wraps a file: compressed first, then signed, then encrypted. The outermost headers are those of the HTTP request. */
export function packMessage(name: string, content: Chunks, packing: Packing): Packed {
  const { contentType, usesBase64, compress, signing, encryption } = packing;
  const mics: (() => Mic)[] = [];
  function hashing(chunks: Chunks, prefix: Buffer | string): Chunks {
    const hashes = [unsignedDigest, 'sha1' as const].map((digest) => {
      const hash = createHash(digest).update(prefix);
      mics.push(() => ({ digest, value: hash.copy().digest('base64') }));
      return hash;
    });
    return observed(chunks, (chunk) => {
      for (const hash of hashes) hash.update(chunk);
    });
  }

  let entity: Entity = {
    headers: [['Content-Type', contentType], binary, ['Content-Disposition', dispositionOf(name)]],
    body: content,
  };
  if (usesBase64 && !compress && (signing || encryption)) entity = inBase64(entity);
  if (!signing && (compress || encryption)) entity.body = hashing(entity.body, headerBlock(entity.headers));
  // A plain message has no headers to hash, and OpenAS2 leaves them out of one that is only compressed.
  if (!signing && !encryption) entity.body = hashing(entity.body, '');
  if (compress) entity = cmsEntity('compressed-data', 'smime.p7z', compressed(bytesOf(entity)));
  if (usesBase64 && compress && (signing || encryption)) entity = inBase64(entity);
  if (signing) entity = signedEntity(entity, signing, (mic) => mics.push(() => mic));
  if (encryption) entity = cmsEntity('enveloped-data', 'smime.p7m', encrypted(bytesOf(entity), encryption));
  return { ...entity, mics: () => mics.map((mic) => mic()) };
}
