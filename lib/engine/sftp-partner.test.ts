import { utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { startSftpServer } from '@/e2e/servers/sftp-server';
import { minutes, numbered, portRig, seconds } from '@/e2e/support/engine-rig';

async function sftpRig(settings, automation) {
  const server = await startSftpServer();
  onTestFinished(server.dispose);
  return { ...(await portRig({ type: 'sftp', settings: { ...server.settings, ...settings }, automation })), server };
}

test.each([
  ['send', 0],
  ['receive', seconds(30)],
])('a wrong password costs three logins before the pause, when %s meets it first', async (direction, queueAfterMs) => {
  const rig = await sftpRig({ password: 'wrong' }, { receiveSchedule: { everySeconds: 30 } });
  await rig.pass(queueAfterMs);
  await rig.queue(...numbered(50));
  await rig.pass(minutes(69));
  expect(rig.server.logins).toEqual(Array(3).fill({ method: 'password', isAccepted: false }));
  expect(await rig.status()).toMatchObject({
    backoff: [{ direction, failures: 3, cause: { code: 'login' } }],
    files: { unsent: 50 },
  });

  await rig.save({ settings: { password: rig.server.settings.password } });
  expect(rig.server.arrivals).toEqual(numbered(50));
  expect(rig.server.logins.filter(({ isAccepted }) => !isAccepted)).toHaveLength(3);
});

test('with no settling, other bytes of the same size and the same second are a second version', async () => {
  const rig = await sftpRig({ settleSeconds: 0 }, { receiveSchedule: { everySeconds: 60 } });
  const second = new Date(rig.clock.now() + minutes(1));
  async function offer(contents) {
    await rig.server.offer('ORDERS.edi', Buffer.from(contents));
    await utimes(join(rig.server.receiveDirectory, 'ORDERS.edi'), second, second);
  }
  await offer('first');
  await rig.pass(minutes(1));
  await offer('other');
  await rig.pass(minutes(5));

  const downloads = (await rig.files()).map(async ({ id }) => text((await rig.call('downloadFile', { id })).body));
  expect(await Promise.all(downloads)).toEqual(['first', 'other']);
});
