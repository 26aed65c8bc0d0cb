import { createHash } from 'node:crypto';
import ssh2, { type ParsedKey } from 'ssh2';
import { KeyProblem } from '@/lib/transports/sftp/key-problem';
import { generateKeyPair, publicLine, unlockKey } from '@/lib/transports/sftp/keys';
import { type KeyMaterial, type KeyRequest, keyRefusal } from './key-material';

function factsOf(key: ParsedKey): KeyMaterial {
  const digest = createHash('sha256').update(key.getPublicSSH()).digest();
  return {
    id: digest.toString('hex').toUpperCase(),
    kind: 'ssh',
    fingerprint: `SHA256:${digest.toString('base64').replaceAll('=', '')}`,
    subject: key.comment,
    algorithm: key.type,
    canEncrypt: false,
    canSign: true,
    expiresAt: null,
    publicKey: `${publicLine(key)}\n`,
  };
}

export async function readSshKey(text: string, passphrase: string): Promise<KeyMaterial> {
  const half = { privateKey: text.trim(), passphrase };
  try {
    return { ...factsOf(await unlockKey(half)), ...half };
  } catch (error) {
    if (!(error instanceof KeyProblem)) throw error;
    if (error.phrase.code !== 'ssh-key-public') throw keyRefusal(error.phrase.code, error.phrase.values);
    const key = ssh2.utils.parseKey(text.trim());
    if (key instanceof Error) throw key;
    return factsOf(key);
  }
}

export function makeSshKey({ name }: KeyRequest): Promise<KeyMaterial> {
  return readSshKey(generateKeyPair(name).privateKey, '');
}
