import { type Config, config as defaults, enums, type Key, type KeyID, readKey } from 'openpgp';
import type { Cause } from '@/lib/model/cause';
import type { Pgp } from '@/lib/model/pgp';
import type { Job, JobKey } from '../jobs';
import { PgpFailure } from './failure';

const mostCached = 500;
/** A parsed key remembers which of its own signatures it has verified. */
const parsed = new Map<string, Promise<Key>>();

/** A partner's clock may be this far ahead of ours. */
export const clockSkewMs = 10 * 60_000;

export function parsedKey({ armored }: JobKey): Promise<Key> {
  if (parsed.size >= mostCached) parsed.clear();
  if (!parsed.has(armored)) parsed.set(armored, readKey({ armoredKey: armored }));
  return parsed.get(armored) as Promise<Key>;
}

function without<Item>(set: Set<Item>, ...items: Item[]): Set<Item> {
  return new Set([...set].filter((item) => !items.includes(item)));
}

export function configOf(pgp: Pgp): Config {
  const config = { ...defaults };
  if (pgp.compress) config.preferredCompressionAlgorithm = enums.compression.zip;
  if (pgp.allowSha1) config.rejectMessageHashAlgorithms = without(config.rejectMessageHashAlgorithms, enums.hash.sha1);
  if (pgp.allowWeakKeys) {
    const { dsa, elgamal } = enums.publicKey;
    config.rejectPublicKeyAlgorithms = without(config.rejectPublicKeyAlgorithms, dsa, elgamal);
    config.minRSABits = 1024;
  }
  config.allowMissingKeyFlags = pgp.allowAnyKeyUse;
  config.allowInsecureDecryptionWithSigningKeys = pgp.allowAnyKeyUse;
  config.allowUnauthenticatedMessages = pgp.allowNoIntegrity;
  return config;
}

type Use = 'getEncryptionKey' | 'getSigningKey';

/** Why the key cannot be used so, or null. It finds the cause by relaxing one check at a time. */
export async function keyProblem(jobKey: JobKey, use: Use, pgp: Pgp, now: number, part?: KeyID): Promise<Cause | null> {
  const key = await parsedKey(jobKey);
  const works = (choices: Partial<Pgp>, date: Date | null = new Date(now)): Promise<boolean> =>
    key[use](part, date, undefined, configOf({ ...pgp, ...choices })).then(Boolean, () => false);
  if (await works({})) return null;
  const cause = { code: 'key-unusable', key: jobKey.name } as const;
  if (await works({ allowWeakKeys: true })) return { ...cause, reason: 'pgp-weak-key' };
  const lenient = { allowWeakKeys: true, allowAnyKeyUse: true };
  if (await works(lenient)) return { ...cause, reason: 'pgp-key-use' };
  if (await works(lenient, new Date(now + clockSkewMs))) return cause;
  return (await works(lenient, null)) && key.getCreationTime().getTime() <= now
    ? { ...cause, code: 'key-expired' }
    : cause;
}

/** Sending needs every key. Receiving needs one signer, as after a change of keys; our own decrypt even when expired. */
export async function checkKeys(setup: Job['setup'], now: number): Promise<void> {
  const { pgp, signers } = setup;
  const signing = await Promise.all(signers.map((key) => keyProblem(key, 'getSigningKey', pgp, now)));
  const recipients = setup.direction === 'send' ? setup.recipients : [];
  const encrypting = await Promise.all(recipients.map((key) => keyProblem(key, 'getEncryptionKey', pgp, now)));
  const cause = encrypting.find(Boolean) ?? (signing.includes(null) ? null : signing[0]);
  if (cause) throw new PgpFailure('key', cause);
}
