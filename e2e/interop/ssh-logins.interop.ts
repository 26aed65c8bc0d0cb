import { expect, onTestFinished, test } from 'vitest';
import { sftp } from '@/lib/model/port-types/sftp';
import { transport } from '@/lib/transports/sftp';
import { generateKeyPair } from '@/lib/transports/sftp/keys';
import { startOpenSsh } from '../servers/openssh';
import { startProftpd } from '../servers/proftpd';
import { driverOf, forTest } from '../servers/transport-kit';

const driver = driverOf(transport, sftp.schema);
const causeOf = async (settings) => (await driver.test(settings)).cause;

async function openSsh(config: string[]) {
  const server = await startOpenSsh({ config });
  onTestFinished(server.dispose);
  return server;
}

test.each(['password+publickey', 'publickey+password'])('a ProFTPD that wants %s gets both', async (methods) => {
  const server = await forTest(startProftpd('sftp', [`SFTPAuthMethods ${methods}`]));
  const { privateKey, publicKey } = generateKeyPair('');
  await server.authorize(publicKey);
  const both = { ...server.settings, privateKey };
  expect(await causeOf(both)).toBeUndefined();
  for (const wrong of [{ password: 'wrong' }, { password: '' }, { privateKey: generateKeyPair('').privateKey }])
    expect(await causeOf({ ...both, ...wrong })).toMatchObject({ code: 'login' });
});

test.each([
  'KexAlgorithms diffie-hellman-group14-sha1',
  'KexAlgorithms diffie-hellman-group1-sha1',
  'Ciphers aes128-cbc',
  'Ciphers 3des-cbc',
])('an OpenSSH with only %s needs legacy algorithms', async (line) => {
  const { settings } = await openSsh([line]);
  expect(await causeOf(settings)).toMatchObject({ code: 'protocol', reason: 'legacy-algorithms' });
  expect(await causeOf({ ...settings, legacyAlgorithms: true })).toBeUndefined();
});

test('the setting is not advised where it cannot help', async () => {
  const { settings } = await openSsh(['Ciphers aes128-ctr', 'MACs umac-64@openssh.com']);
  expect(await causeOf(settings)).toMatchObject({ code: 'protocol', reason: 'no-common-algorithm' });
});

test.each(['MaxClientsPerUser 1', 'MaxClients 1', 'MaxClientsPerHost 1'])(
  'a ProFTPD at its %s is busy, and has not refused the password',
  async (limit) => {
    const { settings } = await forTest(startProftpd('sftp', [limit]));
    await driver.connect(settings);
    expect(await causeOf(settings)).toMatchObject({ code: 'connection-refused', reason: 'too-many-logins' });
  },
);
