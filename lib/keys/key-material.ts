import type { KeyFacts, PrivateHalf } from '@/lib/model/key';
import { Problem, type Values } from '@/lib/model/problem';

export type KeyMaterial = KeyFacts & Partial<PrivateHalf>;

export type KeyRequest = { name: string; bits?: number; validDays?: number; now: number };

export type StoredKeys = (id: string) => Promise<KeyMaterial | undefined>;

/** `code` is a key of the `fields` catalogue. A fault of the passphrase is reported on that field, and any other on `text`. */
export function keyRefusal(code: string, values?: Values): Problem {
  const field = code.includes('passphrase') ? 'passphrase' : 'text';
  return new Problem('invalid', 'invalid-input', undefined, { [field]: { code, values } });
}

export function passphraseRefusal(passphrase: string): Problem {
  return keyRefusal(passphrase ? 'key-passphrase-wrong' : 'key-passphrase-needed');
}
