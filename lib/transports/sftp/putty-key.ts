import { createDecipheriv, createHash, createHmac } from 'node:crypto';
import { encode, Reader } from './encoding';
import { KeyProblem } from './key-problem';
import { encodeEd25519, encodeOpenSshKey } from './openssh-key';

type Secrets = { cipherKey: Buffer; iv: Buffer; mac: ReturnType<typeof createHmac> };

/** PuTTYgen uses 8 MiB, and as many passes as take a tenth of a second. */
const mostArgon = { memoryKib: 128 * 1024, workKib: 4 * 1024 ** 2 };

/** Turns a .ppk file of version 2 or 3 (appendix C of PuTTY's manual) into an unencrypted OpenSSH key. */
export async function puttyToOpenSsh(text: string, passphrase: string): Promise<string> {
  const header = (name: string): string => new RegExp(`^${name}: ?(.*)$`, 'm').exec(text)?.[1] ?? '';
  const blob = (name: string): Buffer =>
    Buffer.from(new RegExp(`^${name}-Lines:.*\\n([^:]*)\\n`, 'm').exec(text)?.[1] ?? '', 'base64');
  const [, version, type = ''] = /^PuTTY-User-Key-File-([23]): (\S+)/.exec(text) ?? [];
  const encryption = header('Encryption').trim();
  const isEncrypted = encryption !== 'none';
  if (!version || !header('Private-MAC')) throw new KeyProblem('ssh-key-unreadable');
  if (isEncrypted && !passphrase) throw new KeyProblem('ssh-passphrase-needed');

  const used = isEncrypted ? passphrase : '';
  const { cipherKey, iv, mac } = version === '2' ? sha1Secrets(used) : await argonSecrets(used, header);
  const publicKey = blob('Public');
  let secret = blob('Private');
  if (isEncrypted) secret = createDecipheriv('aes-256-cbc', cipherKey, iv).setAutoPadding(false).update(secret);
  mac.update(encode(type, encryption, header('Comment'), publicKey, secret));
  if (mac.digest('hex') !== header('Private-MAC').trim()) {
    throw new KeyProblem(isEncrypted ? 'ssh-passphrase-wrong' : 'ssh-key-unreadable');
  }
  return rearrange(publicKey, new Reader(secret), header('Comment'));
}

function rearrange(publicKey: Buffer, secret: Reader, comment: string): string {
  const open = new Reader(publicKey);
  const type = open.text();
  // The seed is a little-endian number, which some versions write without its high zero bytes.
  if (type === 'ssh-ed25519') return encodeEd25519(Buffer.concat([secret.bytes()], 32), open.bytes(), comment);
  if (type.startsWith('ecdsa-'))
    return encodeOpenSshKey(publicKey, [type, open.bytes(), open.bytes(), secret.bytes()], comment);
  if (type !== 'ssh-rsa') throw new KeyProblem('ssh-key-type', { type });
  const [e, n] = [open.bytes(), open.bytes()];
  const [d, p, q, iqmp] = [secret.bytes(), secret.bytes(), secret.bytes(), secret.bytes()];
  return encodeOpenSshKey(publicKey, [type, n, e, d, iqmp, p, q], comment);
}

function sha1Secrets(passphrase: string): Secrets {
  const sha1 = (prefix: string): Buffer => createHash('sha1').update(prefix).update(passphrase).digest();
  return {
    cipherKey: Buffer.concat([sha1('\0\0\0\0'), sha1('\0\0\0\x01')], 32),
    iv: Buffer.alloc(16),
    mac: createHmac('sha1', sha1('putty-private-key-file-mac-key')),
  };
}

async function argonSecrets(passphrase: string, header: (name: string) => string): Promise<Secrets> {
  const bytes = passphrase ? Buffer.from(await argon(passphrase, header)) : Buffer.alloc(0);
  return {
    cipherKey: bytes.subarray(0, 32),
    iv: bytes.subarray(32, 48),
    mac: createHmac('sha256', bytes.subarray(48)),
  };
}

async function argon(password: string, header: (name: string) => string): Promise<Uint8Array> {
  const memorySize = Number(header('Argon2-Memory'));
  const iterations = Number(header('Argon2-Passes'));
  if (memorySize > mostArgon.memoryKib || memorySize * iterations > mostArgon.workKib)
    throw new KeyProblem('ssh-key-costly');
  const { argon2d, argon2i, argon2id } = await import('hash-wasm');
  const derive = { Argon2d: argon2d, Argon2i: argon2i }[header('Key-Derivation').trim()] ?? argon2id;
  return derive({
    password,
    salt: Buffer.from(header('Argon2-Salt').trim(), 'hex'),
    memorySize,
    iterations,
    parallelism: Number(header('Argon2-Parallelism')),
    hashLength: 80,
    outputType: 'binary',
  });
}
