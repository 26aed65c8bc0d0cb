import type { KeyKind } from '@/lib/model/key';
import { Problem } from '@/lib/model/problem';
import { blocksOf } from './armour';
import { type KeyMaterial, type KeyRequest, keyRefusal, type StoredKeys } from './key-material';

// Each kind's library is large, and is loaded on first use.

const derSequence = 0x30;
const sshText = /PuTTY-User-Key-File|BEGIN SSH2 PUBLIC KEY|(?:ssh|ecdsa)-\S{1,40} AAAA/;

async function readAnyKey(bytes: Buffer, passphrase: string, stored: StoredKeys): Promise<KeyMaterial> {
  const text = new TextDecoder().decode(bytes);
  const blocks = blocksOf(text);
  const has = (label: RegExp): boolean => blocks.some((block) => label.test(block.label));
  if (has(/^PGP/)) return (await import('./pgp')).readPgpKey(blocks, passphrase, stored);
  if (has(/CERTIFICATE$|PKCS/)) return (await import('./x509')).readCertificate(blocks, passphrase);
  if (has(/PRIVATE KEY/) || sshText.test(text)) return (await import('./ssh')).readSshKey(text, passphrase);
  if (bytes[0] === derSequence) return (await import('./x509')).readCertificate(bytes, passphrase);
  return (await import('./pgp')).readPgpKey(bytes, passphrase, stored);
}

/** Judges by the contents alone. A PGP key is merged with its stored copy. Throws a `Problem` that says what is wrong. */
export function readKey(bytes: Buffer, passphrase: string, stored: StoredKeys): Promise<KeyMaterial> {
  return readAnyKey(bytes, passphrase, stored).catch((error) => {
    throw error instanceof Problem ? error : keyRefusal('key-unreadable');
  });
}

export async function makeKey(kind: KeyKind, request: KeyRequest): Promise<KeyMaterial> {
  if (kind === 'pgp') return (await import('./pgp')).makePgpKey(request);
  if (kind === 'x509') return (await import('./x509')).makeCertificate(request);
  return (await import('./ssh')).makeSshKey(request);
}
