import { type Digest, digests } from '../mic';
import { childrenOf, type Element, isOid, tags } from './ber';
import { der, derNull, oid, sequence } from './der';

export const oids = {
  data: oid('1.2.840.113549.1.7.1'),
  signedData: oid('1.2.840.113549.1.7.2'),
  envelopedData: oid('1.2.840.113549.1.7.3'),
  compressedData: oid('1.2.840.113549.1.9.16.1.9'),
  zlib: oid('1.2.840.113549.1.9.16.3.8'),
  contentType: oid('1.2.840.113549.1.9.3'),
  messageDigest: oid('1.2.840.113549.1.9.4'),
  signingTime: oid('1.2.840.113549.1.9.5'),
  rsa: oid('1.2.840.113549.1.1.1'),
  oaep: oid('1.2.840.113549.1.1.7'),
  mgf1: oid('1.2.840.113549.1.1.8'),
  pss: oid('1.2.840.113549.1.1.10'),
  subjectKeyIdentifier: oid('2.5.29.14'),
};

/** Each digest, and RSA with it, which some signers name in its place. */
const digestOids: Record<Digest, [Buffer, Buffer]> = {
  md5: [oid('1.2.840.113549.2.5'), oid('1.2.840.113549.1.1.4')],
  sha1: [oid('1.3.14.3.2.26'), oid('1.2.840.113549.1.1.5')],
  sha224: [oid('2.16.840.1.101.3.4.2.4'), oid('1.2.840.113549.1.1.14')],
  sha256: [oid('2.16.840.1.101.3.4.2.1'), oid('1.2.840.113549.1.1.11')],
  sha384: [oid('2.16.840.1.101.3.4.2.2'), oid('1.2.840.113549.1.1.12')],
  sha512: [oid('2.16.840.1.101.3.4.2.3'), oid('1.2.840.113549.1.1.13')],
};

export const digestAlgorithm = (digest: Digest): Buffer => sequence(digestOids[digest][0], derNull);

export function digestOf(algorithm: Element | undefined): Digest | undefined {
  const [id] = childrenOf(algorithm);
  return digests.find((digest) => digestOids[digest].some((known) => isOid(id, known)));
}

/** The parameters that OAEP and PSS share: the digest, and a mask made with the same one. */
export function maskParameters(digest: Digest): Buffer[] {
  if (digest === 'sha1') return [];
  const algorithm = digestAlgorithm(digest);
  return [der(tags.context0, algorithm), der(tags.context0 + 1, sequence(oids.mgf1, algorithm))];
}

export const ciphers = {
  'aes128-cbc': { name: 'aes-128-cbc', oid: oid('2.16.840.1.101.3.4.1.2'), keyBytes: 16, blockBytes: 16 },
  'aes192-cbc': { name: 'aes-192-cbc', oid: oid('2.16.840.1.101.3.4.1.22'), keyBytes: 24, blockBytes: 16 },
  'aes256-cbc': { name: 'aes-256-cbc', oid: oid('2.16.840.1.101.3.4.1.42'), keyBytes: 32, blockBytes: 16 },
  '3des-cbc': { name: 'des-ede3-cbc', oid: oid('1.2.840.113549.3.7'), keyBytes: 24, blockBytes: 8 },
};

export type Cipher = keyof typeof ciphers;
