export const digests = ['md5', 'sha1', 'sha224', 'sha256', 'sha384', 'sha512'] as const;
export type Digest = (typeof digests)[number];

/** A message integrity check: the digest that a receipt must repeat. `value` is in base64. */
export type Mic = { digest: Digest; value: string };

/** Reads any of the spellings in use, such as `SHA-256`, `sha256` and `rsa-sha1`. */
export function digestNamed(name: string): Digest | undefined {
  const plain = name.toLowerCase().replace(/rsa-|[-_\s"]/g, '');
  return digests.find((digest) => digest === plain);
}

/** `sha1` and `sha-256`, as most products expect them. Some older ones know only `sha256`. */
export function spellingOf(digest: Digest, isOldStyle = false): string {
  return isOldStyle ? digest : digest.replace(/^sha(?=\d{3})/, 'sha-');
}

/** Reads `Received-Content-MIC`. A long digest may have been wrapped. */
export function parseMic(field: string): Mic | undefined {
  const [value = '', name = ''] = field.split(',');
  const digest = digestNamed(name);
  return digest && { digest, value: Buffer.from(value, 'base64').toString('base64') };
}

/** One spelling for each MIC, so that they can be stored and compared as text. */
export function micText({ digest, value }: Mic): string {
  return `${value}, ${spellingOf(digest)}`;
}
