import { type KeyObject, randomInt } from 'node:crypto';
import { encode, type Field, Reader } from './encoding';
import { KeyProblem } from './key-problem';

const magic = Buffer.from('openssh-key-v1\0');
/** ssh-keygen's default is 24 at most, and guides suggest 100. Unlocking holds up the whole process. */
const mostBcryptRounds = 256;

/** Writes an unencrypted key as PROTOCOL.key in OpenSSH's source lays it out. `fields` start with the key's type. */
export function encodeOpenSshKey(publicKey: Buffer, fields: Field[], comment: string): string {
  const check = randomInt(2 ** 32);
  const secret = encode(check, check, ...fields, comment);
  const padding = Buffer.from([1, 2, 3, 4, 5, 6, 7].slice(0, -secret.length & 7));
  const body = Buffer.concat([magic, encode('none', 'none', '', 1, publicKey, Buffer.concat([secret, padding]))]);
  const lines = body.toString('base64').replace(/.{1,70}/g, '$&\n');
  return `-----BEGIN OPENSSH PRIVATE KEY-----\n${lines}-----END OPENSSH PRIVATE KEY-----\n`;
}

export function encodeEd25519(seed: Buffer, point: Buffer, comment: string): string {
  return encodeOpenSshKey(encode('ssh-ed25519', point), ['ssh-ed25519', point, Buffer.concat([seed, point])], comment);
}

export function ed25519ToOpenSsh(key: KeyObject, comment: string): string {
  const { d = '', x = '' } = key.export({ format: 'jwk' });
  return encodeEd25519(Buffer.from(d, 'base64url'), Buffer.from(x, 'base64url'), comment);
}

/** Reads the part of a key that is never encrypted. */
export function inspectOpenSshKey(base64: string): { type: string; isEncrypted: boolean } {
  const reader = new Reader(Buffer.from(base64, 'base64').subarray(magic.length));
  const isEncrypted = reader.text() !== 'none';
  reader.text();
  const derivation = reader.bytes();
  if (isEncrypted && derivation.readUInt32BE(derivation.length - 4) > mostBcryptRounds)
    throw new KeyProblem('ssh-key-costly');
  reader.uint32();
  const type = new Reader(reader.bytes()).text();
  reader.bytes();
  return { type, isEncrypted };
}
