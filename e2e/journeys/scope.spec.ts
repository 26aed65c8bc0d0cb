import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { restClient } from '../support/rest-client';
import { callAction } from '../support/server-actions';
import { addPausedPorts } from './failing-port';
import { expect, password, test } from './fixtures';
import { expectAccessible } from './port-pages';

/** `freight` of the partner Acme works. `wages-7` is in backoff, and `freight` routes some files to it. */
async function addPorts(api, scratch) {
  const [hiddenFile] = await addPausedPorts(api, ['wages-7'], join(scratch, 'gone'));
  const settings = { sendPath: join(scratch, 'out'), receivePath: join(scratch, 'in') };
  for (const path of Object.values(settings)) await mkdir(path);
  const automation = { routes: [{ mask: '*.pay', to: ['wages-7'] }] };
  await api.post('/ports', { id: 'freight', type: 'folder', partner: 'Acme', settings, automation });
  return hiddenFile;
}

async function logInAs(page, server, grant) {
  const login = { email: 'ann@example.com', password };
  if (grant) await server.api.post('/users', { ...login, ...grant });
  await callAction(page.context().request, server.url, 'logIn', login);
}

const upload = (api, portId, name) => api.send('POST', `/ports/${portId}/files?name=${name}`, Buffer.from('x'));

test('a user limited to a partner finds no trace of other ports on any page', async ({
  page,
  visitor,
  server,
  api,
  scratch,
}) => {
  test.slow();
  const hiddenFile = await addPorts(api, scratch);
  const dialog = page.getByRole('dialog');
  await page.goto('/settings/users');
  await expect(page.getByRole('table')).toBeVisible();
  await page.getByRole('button', { name: 'Add user' }).click();
  await dialog.getByLabel('Email').fill('ann@example.com');
  await dialog.getByLabel('Password', { exact: true }).fill(password);
  await dialog.getByLabel('Access').selectOption('some');
  await dialog.getByRole('button', { name: 'Add user' }).click();
  await expect(dialog.getByLabel('Ports', { exact: true })).toHaveAccessibleDescription(/at least one/);
  // Typed, and not confirmed with Enter.
  await dialog.getByLabel('Partners', { exact: true }).fill(' acme ');
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Add user' }).click();
  await expect(page.getByRole('row', { name: 'ann@' })).toContainText('Partner: acme');

  await logInAs(visitor, server, null);
  const heard: string[] = [];
  visitor.on('response', async (response) => {
    if (!response.url().includes('/api/console/read/')) return;
    heard.push(
      response.status() === 403 ? `wages-7: ${response.url()} was refused` : await response.text().catch(() => ''),
    );
  });
  const tabs = ['transactions', 'automation', 'settings', 'history'].map((tab) => `/ports/freight/${tab}`);
  const logs = ['', '?log=transactions', '?log=audit'].map((query) => `/activity${query}`);
  await visitor.goto('/');
  const sections = await visitor.getByRole('navigation').first().getByRole('link').all();
  const paths = await Promise.all(sections.map((link) => link.getAttribute('href')));
  for (const path of new Set([...paths, ...tabs, ...logs])) {
    await visitor.goto(path);
    await expect(visitor.getByRole('heading', { level: 1 })).toBeAttached();
    await expect(visitor.locator('[aria-busy=true]')).toHaveCount(0);
    expect(await visitor.content(), path).not.toContain('wages-7');
  }
  expect(heard.filter((text) => text.includes('wages-7'))).toEqual([]);
  expect((await visitor.request.get(`/api/console/files/${hiddenFile.id}/content`)).status()).toBe(404);

  await visitor.goto('/ports');
  await expect(visitor.getByRole('link', { name: 'freight' })).toBeVisible();
  await page.getByRole('button', { name: 'Actions for ann@example.com' }).click();
  await page.getByRole('menuitem', { name: 'Change role and access' }).click();
  await dialog.getByRole('button', { name: 'Remove acme' }).click();
  await dialog.getByLabel('Ports', { exact: true }).fill('wages-7, ');
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(visitor.getByRole('link', { name: 'wages-7' })).toBeVisible();
  await expect(visitor.getByRole('link', { name: 'freight' })).toHaveCount(0);
});

test('live updates name only the ports in the scope', async ({ visitor, server, api, scratch }) => {
  await addPorts(api, scratch);
  await logInAs(visitor, server, { role: 'viewer', ports: ['freight'] });
  const cookie = (await visitor.context().cookies()).map(({ name, value }) => `${name}=${value}`).join('; ');
  const { body } = await fetch(`${server.url}/api/console/events`, { headers: { cookie } });
  for (const portId of ['wages-7', 'freight']) await upload(api, portId, 'a.txt');
  let text = '';
  for await (const chunk of body) {
    text += Buffer.from(chunk);
    if (text.includes('freight')) break;
  }
  expect(text).not.toContain('wages-7');
});

test('tokens from the command line keep to their scope in the API and the metrics', async ({
  server,
  api,
  scratch,
}) => {
  await addPorts(api, scratch);
  const tokenOf = async (...flags) =>
    restClient(server.url, (await server.command(['token', 'create', 'script', ...flags])).stdout.trim());
  const metricsOf = ({ token }) => fetch(`${server.url}/metrics`, { headers: { authorization: `Bearer ${token}` } });

  const uploader = await tokenOf('--role', 'uploader', '--ports', 'freight');
  expect((await upload(uploader, 'freight', 'a.txt')).status).toBe(201);
  expect((await upload(uploader, 'wages-7', 'a.txt')).status).toBe(404);
  expect((await metricsOf(uploader)).status).toBe(403);

  const viewer = await tokenOf('--role', 'viewer', '--partners', 'ACME', '--partners', 'Bolt, Inc.');
  expect((await viewer.send('GET', '/ports/wages-7')).status).toBe(404);
  const metrics = await (await metricsOf(viewer)).text();
  expect(metrics).toContain('breakwater_ports 1\n');
  expect(metrics).toContain('breakwater_ports_in_backoff 0\n');
  expect(metrics).not.toContain('wages-7');
  expect((await server.command(['token', 'list'])).stdout).toContain('partner ACME, partner Bolt, Inc.');
  expect((await server.command(['token', 'create', 'x', '--role', 'uploader'])).stderr).toContain('at least one port');
});

test('an uploader gets a page that takes files, at every address', async ({ visitor: page, server, api, scratch }) => {
  await addPorts(api, scratch);
  await logInAs(page, server, { role: 'uploader', ports: ['freight'] });
  await page.goto('/ports/wages-7/settings');
  await expect(page.getByLabel('Port')).toHaveValue('freight');
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 'waybill.txt', mimeType: 'text/plain', buffer: Buffer.from('x') });
  await expect(page.getByText('1 file received')).toBeVisible();
  await expect(page.getByRole('navigation')).toHaveCount(0);
  await expectAccessible(page);
  expect((await api.get('/ports/freight/files')).items).toMatchObject([{ queuedBy: { name: 'ann@example.com' } }]);
  expect((await page.request.get('/api/console/events')).status()).toBe(403);

  await page.getByRole('button', { name: 'Account' }).click();
  await page.getByRole('menuitem', { name: 'Change password' }).click();
  await expect(page.getByLabel('Current password')).toBeVisible();
});
