import { createHash } from 'node:crypto';
import type { ServerHostKeyAlgorithm } from 'ssh2';
import type { Cause } from '@/lib/model/cause';
import { Reader } from './encoding';

const algorithmsByKeyType: Record<string, ServerHostKeyAlgorithm[]> = {
  'ssh-ed25519': ['ssh-ed25519'],
  'ecdsa-sha2-nistp256': ['ecdsa-sha2-nistp256'],
  'ecdsa-sha2-nistp384': ['ecdsa-sha2-nistp384'],
  'ecdsa-sha2-nistp521': ['ecdsa-sha2-nistp521'],
  'ssh-rsa': ['rsa-sha2-512', 'rsa-sha2-256', 'ssh-rsa'],
};

/** A fingerprint does not tell its key's type, so the types of trusted keys are noted as servers show them. */
const typeByFingerprint = new Map<string, string>();

/** Holds a server to a port's trusted keys. A server has a key of each of several types, and shows one at a time. */
export class HostKeyCheck {
  readonly #trusted: string[];
  readonly #refusedTypes = new Set<string>();

  constructor(hostKeys: string[]) {
    this.#trusted = hostKeys.map((key) => {
      const [fingerprint = '', blob] = key.split(' ');
      return blob ? fingerprintOf(Buffer.from(blob, 'base64')) : fingerprint;
    });
  }

  /** What to ask for: no type that was refused, and the types of trusted keys first. */
  algorithms(): ServerHostKeyAlgorithm[] {
    const known = this.#trusted.flatMap((fingerprint) => typeByFingerprint.get(fingerprint) ?? []);
    return [...new Set([...known, ...Object.keys(algorithmsByKeyType)])]
      .filter((type) => !this.#refusedTypes.has(type))
      .flatMap((type) => algorithmsByKeyType[type] ?? []);
  }

  /** Whether a trusted key could be of a type that the server has not been asked for. */
  mayHaveAnother(): boolean {
    const isUntried = (fingerprint: string): boolean =>
      !this.#refusedTypes.has(typeByFingerprint.get(fingerprint) ?? '');
    return this.#trusted.some(isUntried) && this.algorithms().length > 0;
  }

  /** Null for a trusted key. */
  refusalOf(key: Buffer): Cause | null {
    const fingerprint = fingerprintOf(key);
    const type = new Reader(key).text();
    if (this.#trusted.includes(fingerprint)) {
      typeByFingerprint.set(fingerprint, type);
      return null;
    }
    this.#refusedTypes.add(type);
    return { code: 'host-key', offeredHostKey: fingerprint, trustedHostKeys: this.#trusted };
  }
}

function fingerprintOf(publicKey: Buffer): string {
  return `SHA256:${createHash('sha256').update(publicKey).digest('base64').replace(/=+$/, '')}`;
}
