import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { fingerprintOfLine } from './ssh-fingerprint';

/** Writes a host key in PEM, which every server reads, and gives its fingerprint. */
export async function writeHostKey(path: string): Promise<string> {
  await promisify(execFile)('ssh-keygen', ['-q', '-t', 'ecdsa', '-m', 'PEM', '-N', '', '-f', path]);
  return fingerprintOfLine(await readFile(`${path}.pub`, 'utf8'));
}
