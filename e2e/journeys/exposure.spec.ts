import { execFile } from 'node:child_process';
import { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { connect } from 'node:tls';
import { promisify } from 'node:util';
import { certificates } from '../servers/certificates';
import { runCommand, startServer } from '../support/server-process';
import { expect, password, test } from './fixtures';

const partnerUrlOf = async (server) => (await server.logged(({ code }) => code === 'partner-listening')).url;

test.describe(() => {
  test.use({ serverOptions: { flags: ['--partner-port', '0', '--public-url', ' Files.Example.com/as2/'] } });

  test('the partner listener serves links from the command line to curl, and nothing of the console', async ({
    server,
    api,
    scratch,
  }) => {
    await api.post('/ports', { id: 'suppliers', type: 'inbox' });
    const link = (...args) => runCommand(['link', ...args, '--url', server.url, '--token', api.token]);
    const { stdout: url } = await link('create', 'suppliers', '--name', 'Acme', '--days', '7');
    expect(url).toMatch(/^https:\/\/files\.example\.com\/upload\/[\w-]{43}\n$/);
    const { pathname } = new URL(url);
    const partnerUrl = await partnerUrlOf(server);

    const file = join(scratch, '订单 100%.csv');
    await writeFile(file, 'a,b');
    const curl = (origin) =>
      promisify(execFile)('curl', ['--noproxy', '*', '--fail-with-body', '-T', file, `${origin}${pathname}/`]);
    for (const origin of [partnerUrl, server.url])
      expect(JSON.parse((await curl(origin)).stdout)).toMatchObject({ name: '订单 100%.csv', size: 3 });

    const others =
      '/ /login /setup /icon.svg /_next/static/a.js /api/health /api/v1/ports /api/console/events /metrics';
    for (const path of others.split(' ')) {
      const answer = await fetch(partnerUrl + path, { headers: { authorization: `Bearer ${api.token}` } });
      expect([path, answer.status, await answer.text()]).toEqual([path, 404, 'Not found.\n']);
    }

    const [, id] = /^(\S+) +Acme +\S+ +2 /m.exec((await link('list', 'suppliers')).stdout);
    expect((await link('revoke', id)).status).toBe(0);
    await expect(curl(partnerUrl)).rejects.toMatchObject({ stdout: expect.stringContaining('link-closed') });
  });
});

test('both listeners speak HTTPS, with a secure cookie, and take a renewal that is written in steps', async ({
  browser,
  scratch,
}) => {
  test.slow();
  const { valid, wrongName: renewed } = certificates();
  const [cert, key] = [join(scratch, 'cert.pem'), join(scratch, 'key.pem')];
  await Promise.all([writeFile(cert, valid.cert), writeFile(key, valid.key)]);
  const server = await startServer({ flags: ['--partner-port', '0', '--tls-cert', cert, '--tls-key', key] });
  const context = await browser.newContext({ ignoreHTTPSErrors: true });
  async function expectShown(pair) {
    for (const { port } of [new URL(server.url), new URL(await partnerUrlOf(server))]) {
      const socket = connect({ host: '127.0.0.1', port: Number(port), rejectUnauthorized: false });
      await once(socket, 'secureConnect');
      expect(socket.getPeerCertificate().fingerprint256).toBe(new X509Certificate(pair.cert).fingerprint256);
      socket.destroy();
    }
  }
  try {
    await writeFile(cert, renewed.cert.slice(0, 200));
    const page = await context.newPage();
    await page.goto(await server.setupLink());
    await page.getByLabel('Email').fill('admin@example.com');
    await page.getByLabel('Password', { exact: true }).fill(password);
    await page.getByLabel('Password', { exact: true }).press('Enter');
    await expect(page).toHaveURL(`${server.url}/`);
    expect((await context.cookies()).filter(({ httpOnly }) => httpOnly)).toMatchObject([
      { secure: true },
      { secure: true },
    ]);

    await server.logged(({ code }) => code === 'tls-not-renewed');
    await expectShown(valid);
    await Promise.all([writeFile(cert, renewed.cert), writeFile(key, renewed.key)]);
    await server.logged(({ code }) => code === 'tls-renewed');
    await expectShown(renewed);
    expect(await server.stop()).toBe(0);
    expect(server.log.filter(({ level }) => level === 'error')).toEqual([]);
  } finally {
    await context.close();
    await server.dispose();
  }
});

test('a start with unusable flags says what is wrong', async ({ server, scratch }) => {
  for (const [flags, refusal] of [
    [['--tls-cert', 'a.pem'], 'go together'],
    [['--tls-cert', join(scratch, 'a.pem'), '--tls-key', 'b.pem'], 'a.pem, does not exist'],
    [['--partner-host', '127.0.0.1'], 'needs --partner-port'],
    [['--partner-port', new URL(server.url).port], 'Choose another with --partner-port'],
    [['--public-url', 'ftp://example.com'], 'Give a URL such as'],
  ]) {
    const { status, stderr } = await runCommand([
      'serve',
      '--port',
      '0',
      '--data-dir',
      join(scratch, 'data'),
      ...flags,
    ]);
    expect([status, stderr]).toEqual([1, expect.stringContaining(refusal)]);
  }
});
