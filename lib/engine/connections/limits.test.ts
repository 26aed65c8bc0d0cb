import { expect, test } from 'vitest';
import { diskPartner } from '@/e2e/conformance';
import { startFtpServer } from '@/e2e/servers/ftp-server';
import { forTest } from '@/e2e/servers/transport-kit';
import { handleOf, minutes, numbered, portRig } from '@/e2e/support/engine-rig';

async function setUp(limits = {}) {
  const disk = await forTest(diskPartner());
  const server = Object.assign(await forTest(startFtpServer({ root: disk.root, tls: 'none' })), limits);
  const settings = { ...server.settings, sendPath: 'in', receivePath: 'out', settleSeconds: 0 };
  const rig = await portRig({ type: 'ftp', settings, automation: { concurrency: 1 } });
  return { disk, server, settings, rig };
}

const failures = async (rig) => (await rig.tries()).flatMap(({ cause }) => cause ?? []);

test.each([
  { maxLogins: 1, limitReply: '530 Sorry, the maximum number of clients (1) for this user are already connected.' },
  { maxLogins: 1, limitReply: '530 Go away' },
  { maxConnections: 1 },
])('both directions, Test connection and more ports share a server with %j', async (limits) => {
  const { disk, settings, rig } = await setUp(limits);
  await rig.queue('first.txt');
  await disk.offer('a.edi', Buffer.from('order'));
  await rig.receive();
  expect(await rig.call('testPort', { id: 'acme' })).toMatchObject({ ok: true });

  const ids = numbered(6, 'port');
  for (const id of ids) await rig.call('createPort', { id, type: 'ftp', settings: { ...settings, receivePath: '' } });
  const ports = ids.map((id) => handleOf(rig, rig.clock, id));
  await Promise.all(ports.map((port, index) => port.queue(ids[index])));
  expect((await Promise.all([rig, ...ports].map(failures))).flat()).toEqual([]);
  expect((await disk.delivered()).size).toBe(7);
  expect((await rig.files()).map(({ status }) => status)).toEqual(['success', 'received']);
});

test('a password that changes while a session is idle costs three logins before the pause', async () => {
  const { server, rig } = await setUp();
  await rig.receive();
  Object.assign(server, { password: 'changed', logins: 0 });
  await rig.queue('a.txt');
  await rig.pass(minutes(30));
  expect([server.logins, (await rig.status()).backoff.length]).toEqual([3, 1]);
});

test('a server that others have filled for a moment fails nothing', async () => {
  const { disk, server, rig } = await setUp();
  let refusals = 0;
  server.script = (verb) => (verb === 'PASS' && refusals++ < 2 ? '421 Too many users' : undefined);
  await rig.queue('a.txt');
  expect([await failures(rig), (await disk.delivered()).size]).toEqual([[], 1]);
});
