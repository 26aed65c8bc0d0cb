import { once } from 'node:events';
import { readdir, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { serverActions } from '../support/server-actions';
import { runCommand } from '../support/server-process';
import { expect, logInAsNew, test } from './fixtures';

async function expectOneLine(args: string[], pattern: RegExp) {
  const { status, stdout, stderr } = await runCommand(['serve', '--port', '0', ...args]);
  expect({ status, stdout, lines: stderr.trimEnd().split('\n') }).toEqual({
    status: 1,
    stdout: '',
    lines: [expect.stringMatching(pattern)],
  });
}

test('a start that cannot work stops with one clear line', async ({ server, scratch }) => {
  const elsewhere = ['--data-dir', join(scratch, 'data')];
  await expectOneLine([...elsewhere, '--prot', '1'], /unknown option '--prot'.*Did you mean --port/);
  await expectOneLine([...elsewhere, '--port', 'http'], /whole number from 0 to 65535/);
  await expectOneLine([...elsewhere, '--database-url', 'mysql://u:hunter2@127.0.0.1'], /^[^2]*postgres:\/\/[^2]*$/);
  await expectOneLine([...elsewhere, '--port', new URL(server.url).port], /already in use/);
  await writeFile(join(scratch, 'file'), '');
  await expectOneLine(['--data-dir', join(scratch, 'file')], /cannot be used as the data directory/);

  const same = ['--data-dir', server.dataDir];
  await expectOneLine(same, /Another Breakwater is serving/);
  await server.stop();
  await rm(join(server.dataDir, 'secret.key'));
  await expectOneLine(same, /encryption key .* is missing/);
  new Database(join(server.dataDir, 'breakwater.db')).exec('insert into format_version values (999)').close();
  await expectOneLine(same, /from a newer Breakwater/);
});

test('SIGTERM lets a transfer finish, ends event streams, and exits', async ({ server, api, request }) => {
  const partner = createServer().listen(0, '127.0.0.1');
  await once(partner, 'listening');
  await api.post('/ports', { id: 'p', type: 'http', settings: { url: `http://127.0.0.1:${partner.address().port}/` } });
  await logInAsNew(request, server, 'viewer');
  const [{ name, value }] = (await request.storageState()).cookies;
  const events = await fetch(`${server.url}/api/console/events`, { headers: { cookie: `${name}=${value}` } });
  const [[, answer], file] = await Promise.all([once(partner, 'request'), api.upload('p', 'a.txt', 'a')]);

  const exited = server.stop();
  await server.logged(({ code }) => code === 'stopping');
  answer.end();
  expect(await exited).toBe(0);
  expect(await events.text()).toContain('event: change');
  expect(server.log.filter(({ level }) => level !== 'info')).toEqual([]);
  expect(server.log.at(-1)).toMatchObject({ code: 'instance-stopped', instance: 'main' });

  partner.close();
  await server.start();
  expect(await api.get(`/files/${file.id}`)).toMatchObject({
    status: 'success',
    attempts: 0,
    possibleDuplicate: false,
  });
});

test('a browser that leaves in the middle of an action harms nothing', async ({ server, request }) => {
  await request.get('/login');
  const { id } = serverActions().find(({ name }) => name === 'logIn');
  const socket = connect(Number(new URL(server.url).port), '127.0.0.1');
  socket.write(
    `POST /login HTTP/1.1\r\nhost: x\r\nnext-action: ${id}\r\nexpect: 100-continue\r\ncontent-length: 9\r\n\r\n`,
  );
  await once(socket, 'data');
  await request.get('/login');
  socket.resetAndDestroy();
  await expect(await request.get('/login')).toBeOK();
  expect(await server.stop()).toBe(0);
});

test('an action posted from a page that lacks it is passed on within this server', async ({ server, request }) => {
  const { id } = serverActions().find(({ name }) => name === 'logIn');
  const response = await request.post('/setup', {
    headers: { 'next-action': id, 'content-type': 'text/plain', origin: server.url },
    data: JSON.stringify([{ name: 'nobody', password: 'not the password' }]),
  });
  expect(await response.text()).toContain('"ok":false');
});

test('a client that offers to upgrade to HTTP/2 is answered, also once a page has been', async ({ api, request }) => {
  await request.get('/login');
  const headers = { authorization: `Bearer ${api.token}`, connection: 'Upgrade', upgrade: 'h2c' };
  const data = { id: 'p', type: 'folder', settings: { sendPath: '/nowhere' } };
  await expect(await request.post('/api/v1/ports', { headers, data })).toBeOK();
});

test('the thread pool has 64 threads', async ({ server }) => {
  test.skip(process.platform !== 'linux', 'counts threads in /proc');
  expect((await readdir(`/proc/${server.child.pid}/task`)).length).toBeGreaterThan(64);
});

for (const fault of ['throw new Error("planted")', 'Promise.reject(new Error("planted"))']) {
  test.describe(() => {
    const planted = `data:text/javascript,process.on('SIGUSR2', () => { ${fault} })`;
    test.use({ serverOptions: { nodeFlags: ['--import', planted] } });

    test(`with Next loaded, ${fault} still ends the process`, async ({ server, request }) => {
      await request.get('/login');
      expect(await server.stop('SIGUSR2')).toBe(1);
      expect(server.log).toContainEqual(expect.objectContaining({ level: 'fatal', message: 'Error: planted' }));
    });
  });
}
