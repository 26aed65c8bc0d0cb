import { config, decryptKey, generateKey, type Key, type PrivateKey, readKey, readKeys } from 'openpgp';
import type { Block } from './armour';
import { type KeyMaterial, type KeyRequest, keyRefusal, passphraseRefusal, type StoredKeys } from './key-material';

/** Any key can be stored. Whether an old one may be used is each port's choice. */
const lenient = {
  ...config,
  minRSABits: 1024,
  rejectPublicKeyAlgorithms: new Set<never>(),
  allowMissingKeyFlags: true,
};

const timeOf = (expiry: Date | number | null): number => (expiry === null ? Infinity : Number(expiry));

/** Until when some part of the key can do this. Null if none can, whatever the date. */
async function usableUntil(key: Key, use: 'getEncryptionKey' | 'getSigningKey'): Promise<number | null> {
  const ends: number[] = [];
  for (const part of key.getKeys()) {
    const isUsable = await key[use](part.getKeyID(), null, undefined, lenient).then(Boolean, () => false);
    if (isUsable) ends.push(timeOf(await part.getExpirationTime()));
  }
  return ends.length > 0 ? Math.max(...ends) : null;
}

function algorithmOf(key: Key): string {
  const { algorithm, bits, curve } = key.getAlgorithmInfo();
  if (curve) return curve.replace('Legacy', '');
  return `${algorithm.startsWith('rsa') ? 'RSA' : algorithm.toUpperCase()} ${bits ?? ''}`.trim();
}

async function materialOf(key: Key): Promise<KeyMaterial> {
  const encryptsUntil = await usableUntil(key, 'getEncryptionKey');
  const signsUntil = await usableUntil(key, 'getSigningKey');
  const end = Math.min(timeOf(await key.getExpirationTime()), encryptsUntil ?? Infinity, signsUntil ?? Infinity);
  const id = key.getFingerprint().toUpperCase();
  return {
    id,
    kind: 'pgp',
    fingerprint: id,
    subject: key.getUserIDs()[0] ?? '',
    algorithm: algorithmOf(key),
    canEncrypt: encryptsUntil !== null,
    canSign: signsUntil !== null,
    expiresAt: Number.isFinite(end) ? end : null,
    publicKey: key.toPublic().armor(),
    privateKey: key.isPrivate() ? key.armor() : undefined,
  };
}

async function unlocked(key: Key, passphrase: string): Promise<Key> {
  if (!key.isPrivate() || key.isDecrypted()) return key;
  return decryptKey({ privateKey: key, passphrase }).catch(() => Promise.reject(passphraseRefusal(passphrase)));
}

/** Keeps every signature and subkey of both, so that an older copy cannot undo a renewal or a revocation. */
async function merged(one: Key, other: Key): Promise<Key> {
  const [base, news] = other.isPrivate() ? [other, one] : [one, other];
  return base.update(news, undefined, lenient);
}

async function keysIn(source: Block[] | Buffer): Promise<Key[]> {
  if (!Array.isArray(source)) return readKeys({ binaryKeys: source });
  const blocks = source.filter(({ label }) => label.endsWith('KEY BLOCK'));
  return (await Promise.all(blocks.map(({ text }) => readKeys({ armoredKeys: text })))).flat();
}

export async function readPgpKey(
  source: Block[] | Buffer,
  passphrase: string,
  stored: StoredKeys,
): Promise<KeyMaterial> {
  const [first, ...others] = await keysIn(source);
  if (!first) throw keyRefusal('key-unreadable');
  const count = new Set([first, ...others].map((key) => key.getFingerprint())).size;
  if (count > 1) throw keyRefusal('key-several', { count });
  let key = await unlocked(first, passphrase);
  for (const other of others) key = await merged(key, await unlocked(other, passphrase));
  const earlier = await stored(key.getFingerprint().toUpperCase());
  if (earlier) key = await merged(await readKey({ armoredKey: earlier.privateKey ?? earlier.publicKey }), key);
  return materialOf(key);
}

/** Version 4 RSA without AEAD, which every partner's software reads. */
export async function makePgpKey({ name, bits = 3072, validDays = 0, now }: KeyRequest): Promise<KeyMaterial> {
  const { privateKey } = await generateKey({
    type: 'rsa',
    rsaBits: bits,
    userIDs: [{ name }],
    keyExpirationTime: validDays * 86_400,
    date: new Date(now),
    format: 'object',
  });
  return materialOf(privateKey as PrivateKey);
}
