import { execFileSync } from 'node:child_process';

/** As crypt(3) reads it, with few rounds so that logins are quick. */
export function passwordHash(password: string): string {
  return execFileSync('openssl', ['passwd', '-6', '-salt', 'rounds=1000$test', password], { encoding: 'utf8' }).trim();
}
