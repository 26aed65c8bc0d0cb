import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { certificates } from '../servers/certificates';
import { freePort } from '../servers/free-port';
import { runServer } from '../servers/run-server';
import { callAction } from '../support/server-actions';
import { adminEmail, test as base, expect, password } from './fixtures';

const nginx = '/usr/sbin/nginx';

/** The `location` block that the manual tells people to use. */
async function documentedLocation(upstream: string): Promise<string> {
  const manual = await readFile(new URL('../../docs/configuration.md', import.meta.url), 'utf8');
  return (/location \/ \{[^}]*\}/.exec(manual) as RegExpExecArray)[0].replace('http://127.0.0.1:3000', upstream);
}

const test = base.extend<{ proxyUrl: string }>({
  async proxyUrl({ server, scratch }, use) {
    const at = (name: string) => join(scratch, name);
    const tcpPort = await freePort();
    const config = `
      daemon off;
      ${userInfo().uid === 0 ? 'user root;' : ''}
      pid ${at('nginx.pid')};
      events {}
      http {
        access_log off;
        ${['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((use) => `${use}_temp_path ${at(use)};`).join('\n')}
        server {
          listen 127.0.0.1:${tcpPort} ssl;
          ssl_certificate ${at('server.pem')};
          ssl_certificate_key ${at('server.pem')};
          ${await documentedLocation(server.url)}
        }
      }`;
    await writeFile(at('nginx.conf'), config);
    await writeFile(at('server.pem'), certificates().valid.cert + certificates().valid.key);
    const stop = await runServer(nginx, ['-e', 'stderr', '-c', at('nginx.conf')], tcpPort);
    await use(`https://127.0.0.1:${tcpPort}`);
    await stop();
  },
});

test.skip(!existsSync(nginx), 'nginx is not installed');
test.use({ serverOptions: { flags: ['--trust-proxy'] }, ignoreHTTPSErrors: true });

test('behind nginx with HTTPS: login, live updates, a large upload, and no other origin', async ({
  api,
  visitor,
  proxyUrl,
}) => {
  await api.post('/users', { email: adminEmail, password, role: 'admin' });
  await visitor.goto(`${proxyUrl}/ports`);
  await visitor.getByLabel('Email').fill(adminEmail);
  await visitor.getByLabel('Password', { exact: true }).fill(password);
  const firstRead = visitor.waitForResponse(/read\/listPorts/);
  await visitor.getByRole('button', { name: 'Log in' }).click();
  await expect(visitor).toHaveURL(`${proxyUrl}/ports`);
  expect(await visitor.context().cookies()).toContainEqual(
    expect.objectContaining({ name: expect.stringMatching(/^breakwater-session/), secure: true, httpOnly: true }),
  );

  await firstRead;
  // The first may be picked up as the stream opens. The second can only come through it.
  for (const id of ['first-port', 'second-port']) {
    await api.post('/ports', { id, type: 'folder', settings: { sendPath: '/nowhere' }, automation: { send: 'off' } });
    await expect(visitor.getByRole('link', { name: id })).toBeVisible();
  }

  const uploaded = await visitor.evaluate(async () => {
    const body = new Uint8Array(12 * 1024 ** 2);
    return (await fetch('/api/console/ports/first-port/files?name=a.bin', { method: 'POST', body })).json();
  });
  expect(uploaded).toMatchObject({ ok: true, value: { size: 12 * 1024 ** 2 } });

  const deleteFrom = (origin: string) =>
    callAction(visitor.request, proxyUrl, 'deletePort', { id: 'second-port' }, { origin });
  expect((await deleteFrom('https://other.example')).status).toBe(403);
  expect((await deleteFrom(proxyUrl)).result).toMatchObject({ ok: true });
});
