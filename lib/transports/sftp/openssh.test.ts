import { execFileSync } from 'node:child_process';
import { generateKeyPairSync } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { digests, faultOf } from '@/e2e/conformance/harness';
import { hasOpenSsh, startOpenSsh } from '@/e2e/servers/openssh';
import { sftpHarness } from '@/e2e/servers/sftp-harness';
import { fingerprintOfLine } from '@/e2e/servers/ssh-fingerprint';
import { generateKeyPair, publicKeyOf } from './keys';

describe.skipIf(!hasOpenSsh)('against OpenSSH', () => {
  test('a stop ends the session, and a new host key is refused until it is trusted', async () => {
    const { server, harness } = await sftpHarness(startOpenSsh());
    const session = await harness.connect('send');
    await server.stop();
    await expect.poll(() => session.isOpen).toBe(false);
    expect(await faultOf(harness.connect('send'))).toMatchObject({ code: 'connection-refused' });
    await server.start();
    await harness.connect('send');
    const offeredHostKey = await server.changeHostKey();
    expect(await faultOf(harness.connect('send'))).toMatchObject({ code: 'host-key', offeredHostKey });
    await harness.connect('send', { settings: { hostKeys: [offeredHostKey] } });
  });

  test('a trusted key of a type that the server shows last is found', async () => {
    const scratch = mkdtempSync(join(tmpdir(), 'breakwater-keys-'));
    onTestFinished(() => rmSync(scratch, { recursive: true }));
    execFileSync('ssh-keygen', ['-q', '-t', 'rsa', '-b', '2048', '-N', '', '-f', join(scratch, 'rsa')]);
    const line = readFileSync(join(scratch, 'rsa.pub'), 'utf8');
    const { harness } = await sftpHarness(startOpenSsh({ config: [`HostKey ${scratch}/rsa`] }));
    for (const key of [fingerprintOfLine(line), `[127.0.0.1]:22 ${line}`]) {
      expect((await harness.connect('send', { settings: { hostKeys: [key] } })).isOpen).toBe(true);
    }
  });

  test('generated and PKCS#8 keys log in once they are let in', async () => {
    const { server, harness } = await sftpHarness(startOpenSsh());
    const pem = (type) =>
      generateKeyPairSync(type, { modulusLength: 2048, namedCurve: 'P-384' }).privateKey.export({
        format: 'pem',
        type: 'pkcs8',
      });
    for (const privateKey of [generateKeyPair('acme').privateKey, pem('rsa'), pem('ec')]) {
      expect(await faultOf(harness.connect('send', { settings: { privateKey } }))).toMatchObject({ code: 'login' });
      await server.authorize(await publicKeyOf({ privateKey, passphrase: '' }));
      await harness.connect('send', { settings: { privateKey } });
    }
    await expect.poll(server.logins).toBe(6);
  });

  test.each(['', '-P posix-rename'])('overwrites and leaves nothing behind (flags: "%s")', async (sftpFlags) => {
    const { server, harness } = await sftpHarness(startOpenSsh({ sftpFlags }));
    await server.occupy('a.csv', Buffer.from('old'));
    const file = await harness.file('a.csv');
    await harness.send(file, { settings: { ifExists: 'overwrite' } });
    expect(digests(await server.delivered())).toEqual(digests([file]));
  });

  test.each(['aes128-gcm@openssh.com', 'aes256-ctr', 'chacha20-poly1305@openssh.com'])(
    'moves files through key changes with %s',
    async (cipher) => {
      const { server, harness } = await sftpHarness(startOpenSsh({ config: ['RekeyLimit 2M', `Ciphers ${cipher}`] }));
      const files = await Promise.all([9_000_000, 70_000, 100].map((size) => harness.file(`${size}.bin`, size)));
      const session = await harness.connect('send');
      await Promise.all(files.map((file) => session.send(file)));
      expect(digests(await harness.receive({ settings: { receivePath: server.sendDirectory } }))).toEqual(
        digests(files),
      );
    },
  );

  test('an account that prints words where SFTP should be is told apart', async () => {
    const { harness } = await sftpHarness(startOpenSsh({ config: ['ForceCommand echo This account is closed'] }));
    const fault = await faultOf(harness.connect('send'));
    expect(fault).toMatchObject({
      code: 'protocol',
      isConnectionFault: true,
      detail: expect.stringContaining('is closed'),
    });
  });
});
