import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { restClient } from '../support/rest-client';
import { callAction } from '../support/server-actions';
import { runCommand, startServer } from '../support/server-process';
import { expect, test } from './fixtures';

const against = (server) => (args: string[]) =>
  runCommand([...args, '--url', `${server.url}/ports`], { env: { BREAKWATER_TOKEN: server.api.token } });

test('token and user work before the first start, and beside a running server', async ({ scratch, request }) => {
  const dataDir = join(scratch, 'data');
  const env = { BREAKWATER_DATA_DIR: dataDir };
  const early = await runCommand(['token', 'create', 'early', '--role', 'Viewer'], { env });
  expect(early).toEqual({ status: 0, stdout: expect.stringMatching(/^bw_\S+\n$/), stderr: '' });
  await runCommand(['user', 'add', 'clerk@example.com', '--role', 'admin'], { env, input: ' first one \r\n' });

  const server = await startServer({ dataDir });
  const logsIn = async (password) =>
    (await callAction(request, server.url, 'logIn', { email: 'clerk@example.com', password })).result.ok;
  expect(await logsIn(' first one ')).toBe(true);
  await server.command(['user', 'reset-password', 'Clerk@example.com'], 'second one');
  expect((await request.get(`${server.url}/api/console/read/getSettings`)).status()).toBe(401);
  expect([await logsIn(' first one '), await logsIn('second one')]).toEqual([false, true]);

  const viewer = restClient(server.url, early.stdout.trim());
  expect((await viewer.send('GET', '/ports')).status).toBe(200);
  const [id] = /^\S+(?= +early)/m.exec((await server.command(['token', 'list'])).stdout) as RegExpExecArray;
  await server.command(['token', 'revoke', id]);
  expect((await viewer.send('GET', '/ports')).status).toBe(401);
  await server.dispose();
});

test('a script queues files, sees the backoff, and ends it with a send', async ({ server, api, scratch }) => {
  const run = against(server);
  const sendPath = join(scratch, 'out');
  const automation = { retryIntervalSeconds: 1 };
  await api.post('/ports', { id: '订单', type: 'folder', settings: { sendPath }, automation });
  expect(await run(['backoff'])).toMatchObject({ status: 0, stdout: 'No port is in backoff.\n' });

  const paths = ['a b.csv', '空.csv'].map((name) => join(scratch, name));
  await Promise.all([writeFile(paths[0], 'x'.repeat(3_000_000)), writeFile(paths[1], '')]);
  expect((await run(['queue', '订单', paths[0], 'missing.csv'])).stderr).toContain('Nothing was queued');
  expect(await run(['queue', 'other', ...paths])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('There is no port other'),
  });
  const queued = JSON.parse((await run(['queue', '订单', ...paths, '--json'])).stdout);
  expect(queued).toMatchObject([{ name: 'a b.csv', size: 3_000_000 }, { size: 0 }]);

  expect(await server.logged(({ code }) => code === 'backoff-paused')).toMatchObject({ level: 'warn', portId: '订单' });
  expect(await run(['backoff'])).toMatchObject({
    status: 2,
    stdout: expect.stringMatching(/^订单 +main +3 +\S+Z +2 /m),
  });
  expect(JSON.parse((await run(['backoff', '--json'])).stdout)).toMatchObject([{ id: '订单' }]);
  expect(await run(['send', '订单'])).toMatchObject({
    status: 2,
    stdout: expect.stringContaining('0 sent, 2 failed.'),
  });

  await mkdir(sendPath);
  expect(await run(['send', '订单'])).toMatchObject({ status: 0, stdout: '2 sent, 0 failed.\n' });
  expect((await readdir(sendPath)).sort()).toEqual(['a b.csv', '空.csv']);
  expect((await run(['backoff'])).status).toBe(0);

  await api.post('/ports', { id: 'in', type: 'folder', settings: { receivePath: sendPath, settleSeconds: 0 } });
  expect((await run(['receive', 'in'])).stdout).toBe('2 received, 0 failed.\n');
  await server.stop();
  expect(await run(['backoff'])).toMatchObject({ status: 1, stderr: expect.stringContaining('No answer from') });
});

test('ports are exported, edited on Windows, previewed and imported', async ({ server, api, scratch }) => {
  const run = against(server);
  const path = join(scratch, 'ports.json');
  const settings = { host: '127.0.0.1', username: 'u', password: 'hunter2-secret' };
  await api.post('/ports', { id: 'acme', type: 'sftp', settings, contact: 'Clerk' });
  await run(['export', '--output', path]);
  const exported = await readFile(path, 'utf8');
  expect(exported).not.toContain(settings.password);

  await writeFile(path, `\ufeff${exported.replace('Clerk', '服务台').replaceAll('\n', '\r\n')}`);
  const { stdout } = await run(['import', path, '--preview']);
  expect(stdout).toContain('update    acme\n  contact: "Clerk" -> "服务台"\nNothing was changed.\n');
  const [, revision] = /--revision (\w+)/.exec(stdout);
  expect(await api.get('/ports/acme')).toMatchObject({ contact: 'Clerk' });
  expect((await run(['import', path, '--revision', revision])).status).toBe(0);
  expect(await api.get('/ports/acme')).toMatchObject({ contact: '服务台', secretsSet: ['password'] });

  await writeFile(path, exported.replace('"tcpPort": 22', '"tcpPort": 0'));
  expect(await run(['import', path])).toMatchObject({ status: 1, stdout: expect.stringContaining('settings.tcpPort') });
});
