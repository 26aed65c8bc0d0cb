import * as z from 'zod';

export const keyKinds = ['pgp', 'x509', 'ssh'] as const;
export type KeyKind = (typeof keyKinds)[number];

/** A key's id is its fingerprint in hex, so it is the same in every installation. It is taken as tools print it. */
export const keyIdSchema = z
  .string()
  .max(200)
  .overwrite((id) => id.replace(/[\s:]/g, '').replace(/^0x/i, '').toUpperCase());

export const keyIdsSchema = z
  .array(keyIdSchema.min(1))
  .max(16)
  .overwrite((ids) => [...new Set(ids)]);

/** What a setting asks of the keys that it names. */
export type KeyNeed = { kind: KeyKind; needsPrivate?: true; purpose?: 'encrypt' | 'sign' };

/** What can be read from a key. */
export type KeyFacts = {
  id: string;
  kind: KeyKind;
  /** As the kind's own tools show it. */
  fingerprint: string;
  /** The user ID, the certificate's subject or the comment. */
  subject: string;
  algorithm: string;
  canEncrypt: boolean;
  canSign: boolean;
  expiresAt: number | null;
  /** An armoured PGP key, one certificate in PEM, or a line for `authorized_keys`. */
  publicKey: string;
};

/** An armoured PGP key or PKCS #8 in PEM, both unlocked; or an SSH key as it came, with its passphrase. */
export type PrivateHalf = { privateKey: string; passphrase?: string };

/** Why a key does not fit a setting, or null. An expired key fits: it may still decrypt. */
export function misfitOf(
  key: Pick<KeyFacts, 'kind' | 'canEncrypt' | 'canSign'> & { hasPrivate: boolean },
  { kind, needsPrivate, purpose }: KeyNeed,
): 'key-wrong-kind' | 'key-needs-private' | 'key-cannot' | null {
  if (key.kind !== kind) return 'key-wrong-kind';
  if (needsPrivate && !key.hasPrivate) return 'key-needs-private';
  return !purpose || (purpose === 'encrypt' ? key.canEncrypt : key.canSign) ? null : 'key-cannot';
}

export const expiryWarningDays = [30, 7, 1] as const;

/** Rounded up, so it is 0 or less only once the time has come. */
export const daysUntil = (at: number, now: number): number => Math.ceil((at - now) / 86_400_000);
