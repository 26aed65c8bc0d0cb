import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** GnuPG with a key ring and a key of its own. `program` is `gpg`, or `gpg1` for version 1.4. */
export function startGnupg(
  program = 'gpg',
  keyParameters = 'Key-Type: RSA\nKey-Length: 2048\nSubkey-Type: RSA\nSubkey-Length: 2048',
) {
  const home = mkdtempSync(join(tmpdir(), 'gnupg-'));
  const flags = ['--homedir', home, '--batch', '--quiet', '--trust-model', 'always'];
  const run = (args: string[], input: string | Buffer = ''): Buffer =>
    execFileSync(program, [...flags, ...args], { input, stdio: 'pipe', maxBuffer: 2 ** 30 });
  run(
    // Version 1.4 needs a trust database for this, and makes none under the model "always".
    ['--trust-model', 'pgp', '--gen-key'],
    `${keyParameters}\nName-Real: First Bank\n${program === 'gpg' ? '%no-protection\n' : ''}%commit\n`,
  );
  const id = /^fpr:+(\w+)/m.exec(`${run(['--with-colons', '--fingerprint'])}`)[1];
  return {
    id,
    flags,
    run,
    publicKey: `${run(['--armor', '--export', id])}`,
    importKey: (text: string | Buffer) => run(['--import'], text),
    encrypt: (content: string | Buffer, recipient: string, more: string[] = []) =>
      run([...more, '--sign', '--encrypt', '--recipient', recipient], content),
    /** Throws unless that key has signed it. */
    decrypt(message: Buffer, signer: string): Buffer {
      const statusPath = join(home, 'status');
      const content = run(['--status-file', statusPath, '--decrypt'], message);
      const status = readFileSync(statusPath, 'utf8');
      if (!status.includes('DECRYPTION_OKAY') || !new RegExp(`VALIDSIG .*${signer}`).test(status))
        throw new Error(status);
      return content;
    },
    stop(): void {
      if (program === 'gpg') execFileSync('gpgconf', ['--homedir', home, '--kill', 'gpg-agent']);
      rmSync(home, { recursive: true, force: true });
    },
  };
}
