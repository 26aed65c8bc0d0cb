import { createHash, createPrivateKey, generateKeyPairSync, type KeyObject } from 'node:crypto';
import ssh2, { type ParsedKey } from 'ssh2';
import type { SftpSettings } from '@/lib/model/port-types/sftp';
import { KeyProblem } from './key-problem';
import { ed25519ToOpenSsh, inspectOpenSshKey } from './openssh-key';
import { puttyToOpenSsh } from './putty-key';

type KeySettings = Pick<SftpSettings, 'privateKey' | 'passphrase'>;

const usableType = /^(?:ssh-(?:ed25519|rsa)|ecdsa-sha2-nistp\d+)$/;
const publicKey = /^(?:ssh-|ecdsa-|sk-)\S+ AAAA|BEGIN (?:SSH2 |RSA )?PUBLIC KEY/;
const armour = /-----BEGIN ([A-Z ]*PRIVATE KEY)-----(.*?)-----END \1-----/s;

/** A passphrase is slow to try on purpose, so a key is unlocked once and not for every connection. */
const unlocked = new Map<string, ParsedKey>();
const mostUnlocked = 1000;

/** A new Ed25519 key in OpenSSH's format, and its line for `authorized_keys`. */
export function generateKeyPair(comment: string): { privateKey: string; publicKey: string } {
  const privateKey = ed25519ToOpenSsh(generateKeyPairSync('ed25519').privateKey, comment);
  return { privateKey, publicKey: publicLine(parse(privateKey)) };
}

/** The line for `authorized_keys`. Null without a key that can be used. */
export function publicKeyOf(settings: KeySettings): Promise<string | null> {
  return unlockKey(settings).then(publicLine, () => null);
}

/** Reads an OpenSSH, PEM or PuTTY private key, or throws a `KeyProblem`. */
export async function unlockKey({ privateKey, passphrase }: KeySettings): Promise<ParsedKey> {
  const id = createHash('sha256')
    .update(JSON.stringify([privateKey, passphrase]))
    .digest('base64');
  const key =
    unlocked.get(id) ??
    (await readKey(
      privateKey
        .trim()
        .replace(/\r\n?/g, '\n')
        .replace(/^[ \t]+/gm, ''),
      passphrase,
    ).catch((error) => {
      throw error instanceof KeyProblem ? error : new KeyProblem('ssh-key-unreadable');
    }));
  if (unlocked.size >= mostUnlocked) unlocked.clear();
  unlocked.set(id, key);
  return key;
}

async function readKey(text: string, passphrase: string): Promise<ParsedKey> {
  if (text.startsWith('PuTTY-User-Key-File')) return parse(await puttyToOpenSsh(text, passphrase));
  const [whole, label, body = ''] = armour.exec(text) ?? [];
  if (!whole) throw new KeyProblem(publicKey.test(text) ? 'ssh-key-public' : 'ssh-key-unreadable');
  // A key that went through a one-line field has spaces for its line ends.
  const pem = body.includes(':')
    ? whole
    : `-----BEGIN ${label}-----\n${body.trim().replace(/\s+/g, '\n')}\n-----END ${label}-----`;
  if (label !== 'OPENSSH PRIVATE KEY') {
    return parse(
      toSsh2(decrypt(pem.includes('ENCRYPTED'), passphrase, () => createPrivateKey({ key: pem, passphrase }))),
    );
  }
  const { type, isEncrypted } = inspectOpenSshKey(body);
  if (!usableType.test(type)) throw new KeyProblem('ssh-key-type', { type: type.slice(0, 64) });
  return decrypt(isEncrypted, passphrase, () => parse(pem, passphrase));
}

function decrypt<Key>(isEncrypted: boolean, passphrase: string, read: () => Key): Key {
  if (isEncrypted && !passphrase) throw new KeyProblem('ssh-passphrase-needed');
  try {
    return read();
  } catch {
    throw new KeyProblem(isEncrypted ? 'ssh-passphrase-wrong' : 'ssh-key-unreadable');
  }
}

/** ssh2 cannot read PKCS#8. */
function toSsh2(key: KeyObject): string | Buffer {
  const type = key.asymmetricKeyType;
  if (type === 'ed25519') return ed25519ToOpenSsh(key, '');
  if (type === 'rsa' || type === 'ec') return key.export({ format: 'pem', type: type === 'rsa' ? 'pkcs1' : 'sec1' });
  throw new KeyProblem('ssh-key-type', { type: String(type) });
}

function parse(text: string | Buffer, passphrase?: string): ParsedKey {
  const key = ssh2.utils.parseKey(text, passphrase);
  if (key instanceof Error) throw key;
  return key;
}

export function publicLine(key: ParsedKey): string {
  return `${key.type} ${key.getPublicSSH().toString('base64')} ${key.comment.replace(/\s+/g, ' ')}`.trim();
}
