import { createCipheriv, createDecipheriv, createHash, randomBytes } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { syncDirectory } from '@/lib/disk/sync-directory';
import { readFact, writeFact } from '../facts';
import type { Tx } from './connection';
import { checkHoldsNoPayloads } from './directory-owner';
import { StartError } from './errors';

/** Encrypts secrets at rest, with AES-256-GCM. */
export type Vault = {
  /** Tells this installation's key from another's, and is no secret. */
  keyId: string;
  seal(value: unknown): string;
  open<Value>(sealed: string): Value;
};

export const keyFileName = 'secret.key';

const cipherName = 'aes-256-gcm';
const ivBytes = 12;
const tagBytes = 16;

/** Makes the key on first use. The database keeps its fingerprint, so a lost or wrong key is never silently replaced. */
export async function openVault(tx: Tx, dataDir: string): Promise<Vault> {
  const path = join(dataDir, keyFileName);
  const expected = await readFact<string>(tx, 'key-fingerprint');
  if (!expected) checkHoldsNoPayloads(join(dataDir, 'payloads'));
  if (!existsSync(path)) {
    if (expected) {
      throw new StartError(
        `The encryption key ${path} is missing. Restore it from a backup, or use this database's own data directory.`,
      );
    }
    writeFileSync(path, `${randomBytes(32).toString('base64')}\n`, { mode: 0o600, flag: 'wx', flush: true });
    await syncDirectory(dataDir);
  }
  const key = Buffer.from(readFileSync(path, 'utf8'), 'base64');
  const fingerprint = createHash('sha256').update(key).digest('hex');
  if (key.length !== 32 || (expected && fingerprint !== expected)) {
    throw new StartError(`The encryption key ${path} is not the one that this database was written with.`);
  }
  if (!expected) await writeFact(tx, 'key-fingerprint', fingerprint);

  return {
    keyId: fingerprint.slice(0, 8),
    seal(value) {
      const iv = randomBytes(ivBytes);
      const cipher = createCipheriv(cipherName, key, iv);
      return Buffer.concat([iv, cipher.update(JSON.stringify(value)), cipher.final(), cipher.getAuthTag()]).toString(
        'base64',
      );
    },
    open(sealed) {
      const bytes = Buffer.from(sealed, 'base64');
      const decipher = createDecipheriv(cipherName, key, bytes.subarray(0, ivBytes)).setAuthTag(
        bytes.subarray(-tagBytes),
      );
      return JSON.parse(
        Buffer.concat([decipher.update(bytes.subarray(ivBytes, -tagBytes)), decipher.final()]).toString(),
      );
    },
  };
}
