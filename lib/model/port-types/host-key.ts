import * as z from 'zod';
import { fieldProblem } from '../problem';

const fingerprint = /(?:^|\s|SHA-?256:\s*)([A-Za-z0-9+/]{43})=?(?![A-Za-z0-9+/=])/i;
const publicKey = /(?:ssh-(?:ed25519|rsa)|ecdsa-sha2-nistp\d+) AAAA[A-Za-z0-9+/]{60,}={0,2}/;
const md5 = /(?:[0-9a-f]{2}:){15}[0-9a-f]{2}/i;

/** Finds the key in a line from ssh, ssh-keygen, ssh-keyscan, known_hosts, PuTTY or WinSCP. */
function tidy(pasted: string): string | null {
  const digest = fingerprint.exec(pasted)?.[1];
  return publicKey.exec(pasted)?.[0] ?? (digest ? `SHA256:${digest}` : null);
}

/** A trusted host key: `SHA256:…`, or a whole public key as `TYPE BASE64`. */
export const hostKeySchema = z
  .string()
  .trim()
  .max(4096, { abort: true })
  .overwrite((pasted) => tidy(pasted) ?? pasted)
  .refine((key) => !md5.test(key), { ...fieldProblem('host-key-md5'), abort: true })
  .refine((key) => tidy(key) === key, fieldProblem('host-key-form'));
