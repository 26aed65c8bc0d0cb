import { readFileSync } from 'node:fs';
import { chromium, expect } from '@playwright/test';
import { installedChromium } from '../../scripts/browser.js';
import { password } from '../journeys/fixtures';
import { restClient } from '../support/rest-client';
import { callAction } from '../support/server-actions';
import { runCommand } from '../support/server-process';

// The same work through each way in. With a `scope`, the user is a viewer who has that.

const grantOf = (scope) => (scope ? { role: 'viewer', ...scope } : { role: 'admin' });
const tokenFor = async ({ api }, scope) => (await api.post('/tokens', { name: 'bench', ...grantOf(scope) })).token;

async function throughPage(server, scope) {
  const login = { email: scope ? 'viewer@example.com' : 'admin@example.com', password };
  await server.api.post('/users', { ...login, ...grantOf(scope) });
  const browser = await chromium.launch({ executablePath: installedChromium() });
  const page = await browser.newPage({ locale: 'en-US', baseURL: server.url });
  page.setDefaultTimeout(60_000);
  await callAction(page.request, server.url, 'logIn', login);
  const show = (path, text) => async () => {
    await page.goto(path);
    await page.getByRole('main').getByText(text).first().waitFor();
    await page.locator('[aria-busy=true]').first().waitFor({ state: 'detached' });
  };
  await show('/ports', 'Ports')();
  return {
    async importSheet(path) {
      await page.getByRole('button', { name: 'Import' }).first().click();
      await page.locator('input[type=file]').setInputFiles(path);
      await page.getByText(/new, 0 changed/).waitFor();
      await page.getByRole('dialog').getByRole('button', { name: 'Import' }).click();
      await page.getByText(/new ports are on hold/).waitFor();
    },
    deadlines: show('/', 'Orders'),
    report: show('/reports', '商店'),
    flow: show('/flow', 'shop-'),
    async upload(id, files, isInbox) {
      const link = isInbox && (await server.api.post(`/ports/${id}/upload-links`, {}));
      await page.goto(link ? link.url : `/ports/${id}/transactions`);
      await expect(page.getByText(link ? 'Choose files' : 'Upload files').first()).toBeVisible();
      await page.locator('input[type=file]').setInputFiles(files.map(({ path }) => path));
    },
    close: () => browser.close(),
  };
}

async function throughApi(server, scope) {
  const api = restClient(server.url, await tokenFor(server, scope));
  return {
    importSheet: (path) => api.post('/import/ports?hold=true', readFileSync(path), { 'content-type': 'text/csv' }),
    deadlines: () => api.get('/deadlines'),
    report: () => api.get('/reports/partners'),
    flow: () => api.get('/flow'),
    async upload(id, files) {
      for (const { name, path } of files) await api.upload(id, name, readFileSync(path));
    },
  };
}

async function throughCommandLine(server, scope) {
  const env = { BREAKWATER_URL: server.url, BREAKWATER_TOKEN: await tokenFor(server, scope) };
  async function run(...args) {
    const { status, stderr } = await runCommand(args, { env });
    if (status === 1) throw new Error(stderr);
  }
  return {
    importSheet: (path) => run('import', path, '--hold'),
    deadlines: () => run('deadlines'),
    report: () => run('report'),
    flow: () => run('route', 'map'),
    upload: (id, files) => run('queue', id, ...files.map(({ path }) => path)),
  };
}

export const interfaces = { page: throughPage, API: throughApi, 'command line': throughCommandLine };
