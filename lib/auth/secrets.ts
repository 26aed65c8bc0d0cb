import { hash, randomBytes } from 'node:crypto';

export function newSecret(): string {
  return randomBytes(32).toString('base64url');
}

/** A secret is 256 random bits, so a quick hash is as safe as a slow one. */
export function hashOfSecret(secret: string): string {
  return hash('sha256', secret);
}
