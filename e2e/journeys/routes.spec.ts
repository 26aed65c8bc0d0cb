import { mkdir, readdir, readFile, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Page } from '@playwright/test';
import { startHttpPartner } from '../servers/http-partner';
import { hasOpenSsh, startOpenSsh } from '../servers/openssh';
import { runCommand } from '../support/server-process';
import { addPausedPorts } from './failing-port';
import { expect, test } from './fixtures';
import { expectAccessible, save, upload } from './port-pages';

async function addRoute(page: Page, number: number, { mask = '', contains = '', to }) {
  await page.getByRole('button', { name: 'Add a route' }).click();
  const route = page.getByRole('group', { name: `Route ${number}` });
  await route.getByLabel('Name fits').fill(mask);
  await route.getByLabel('Contains').fill(contains);
  await route.getByLabel('Send to').fill(to[0]);
  for (const [index, id] of to.slice(1).entries()) {
    await route.getByRole('button', { name: 'Add a destination' }).click();
    await route.getByLabel(`Destination ${index + 2}`, { exact: true }).fill(id);
  }
  return route;
}

const namesIn = async (directory: string) => (await readdir(directory, { recursive: true })).sort();

test('an ERP’s dated folders go to two partners and an archive', async ({ page, api, scratch }) => {
  test.skip(!hasOpenSsh);
  test.slow();
  const [erp, acme, globex] = await Promise.all([startOpenSsh(), startOpenSsh(), startOpenSsh()]);
  async function publish(path: string, text: string) {
    await mkdir(dirname(join(erp.receiveDirectory, path)), { recursive: true });
    await writeFile(join(erp.root, 'writing'), text);
    await rename(join(erp.root, 'writing'), join(erp.receiveDirectory, path));
  }
  try {
    const automation = { retryIntervalSeconds: 1 };
    for (const [id, { settings }] of Object.entries({ acme, globex }))
      await api.post('/ports', { id, type: 'sftp', settings: { ...settings, receivePath: '' }, automation });
    await api.post('/ports', { id: 'archive', type: 'folder', settings: { sendPath: scratch } });
    await api.post('/ports', {
      id: 'erp',
      type: 'sftp',
      settings: { ...erp.settings, sendPath: '', settleSeconds: 0 },
    });

    await page.goto('/ports/erp/settings');
    for (const summary of await page
      .locator('form details:not([open]) > summary')
      .all()
      .then((all) => all.reverse()))
      await summary.click();
    await page.getByRole('switch', { name: /subfolders/i }).click();
    await page.getByLabel('After receiving').selectOption('move');
    await page.getByLabel('Move to folder').fill(join(erp.root, 'collected'));
    await mkdir(join(erp.root, 'collected'));
    await save(page);

    await page.goto('/ports/archive/automation');
    const preview = page.getByRole('status', { name: 'Would be named' });
    await page.getByLabel('Name template').fill('{foldr}/{name}');
    await expect(preview).toContainText('{foldr} is not known');
    await page.getByLabel('Name template').fill('{folder}/{name}');
    await page.getByLabel('Example file').fill('20270102/a.edi');
    await expect(preview).toHaveText('20270102/a.edi');
    await save(page);

    await page.goto('/ports/erp/automation');
    await addRoute(page, 1, { mask: '*.edi', contains: 'ST*850', to: ['acme', 'archive'] });
    const second = await addRoute(page, 2, { mask: 'INV*', to: ['globx', 'archive'] });
    await page.getByRole('button', { name: 'Save', exact: true }).click();
    await expect(second.getByLabel('Send to')).toHaveAccessibleDescription('There is no port globx.');
    await second.getByLabel('Send to').fill('globex');
    const tried = page.getByRole('table', { name: 'Where files would go' });
    await page.getByLabel('Sample name').fill('20270102/4711.edi');
    await expect(tried).toContainText('Unrouted');
    await page.getByLabel('Sample contents').fill('ISA*00~ST*850*0001');
    await expect(tried).toContainText(/acme\s*archive\s*20270102\/4711\.edi/);
    await expectAccessible(page);
    await save(page);
    await api.patch('/ports/erp', { automation: { receiveSchedule: { everySeconds: 1 } } });

    await globex.stop();
    await publish('20270102/INV-1.edi', 'ST*810*0001');
    await publish('20270102/4711.edi', 'ST*850*0001');
    await publish('20270103/stock.csv', 'sku;count');
    await expect(page.getByRole('status').filter({ hasText: '1 destination is not sending' })).toContainText(
      /globex\s*Paused.*1 Unsent/,
      { timeout: 30_000 },
    );
    await expect.poll(() => namesIn(acme.sendDirectory)).toEqual(['4711.edi']);
    await expect.poll(() => namesIn(scratch)).toEqual(['20270102', '20270102/4711.edi', '20270102/INV-1.edi']);

    await expect(page.getByText('1 file fits no route')).toBeVisible();
    await page.getByLabel('Forward to').fill('archive');
    await save(page);
    await page.getByRole('link', { name: 'Show them' }).click();
    await expect(page.getByRole('table').getByRole('link')).toHaveText(['stock.csv']);
    await page.getByRole('button', { name: 'Route again' }).click();
    await expect(page.getByText('1 file fits no route')).toBeHidden();
    await expect.poll(() => namesIn(scratch)).toContain('20270103/stock.csv');

    await page.getByRole('link', { name: 'See the flow map' }).click();
    const destinations = page.getByRole('list', { name: 'Destinations' }).getByRole('listitem');
    await expect(destinations).toContainText([/globex.*Paused.*INV\*.*1 Unsent/, /acme.*ST\*850/, /archive/]);
    await expectAccessible(page);
    await globex.start();
    await api.patch('/ports/globex', {});
    await expect(destinations.filter({ hasText: 'globex' })).toContainText(/Idle.*0 Unsent/);
    expect(await readFile(join(globex.sendDirectory, 'INV-1.edi'), 'utf8')).toBe('ST*810*0001');
    expect(await namesIn(erp.receiveDirectory)).toEqual(['20270102', '20270103']);
    expect(await namesIn(join(erp.root, 'collected'))).toEqual(['4711.edi', 'INV-1.edi', 'stock.csv']);
  } finally {
    await Promise.all([erp, acme, globex].map((server) => server.dispose()));
  }
});

test('strict order names the file in the way, and contents go with the delivery', async ({ page, api }) => {
  const partner = await startHttpPartner();
  try {
    partner.script = ({ name }) => (name === 'bad.xml' ? { status: 422 } : undefined);
    await api.post('/ports', {
      id: 'bank',
      type: 'http',
      settings: { url: partner.url },
      automation: { maxAttempts: 1 },
    });
    await page.goto('/ports/bank/automation');
    await page.getByLabel('Order', { exact: true }).selectOption('Strict');
    await page.getByLabel('Keep contents').selectOption('Not after delivery');
    await save(page);
    await page.getByRole('link', { name: 'Transactions' }).click();
    for (const name of ['first.xml', 'bad.xml', 'last.xml']) {
      await upload(page, [name]);
      await expect(page.getByRole('table').getByRole('link', { name })).toBeVisible();
    }
    await expect(page.getByText('bad.xml is in Error')).toBeVisible();
    await expect(page.getByRole('row', { name: /last\.xml/ })).toContainText('Behind bad.xml');
    await page.getByRole('button', { name: 'Set it aside' }).click();
    await expect.poll(() => partner.delivered.map(({ name }) => name)).toEqual(['first.xml', 'last.xml']);
    const kept = async () => (await api.get('/files')).items.map(({ hasContent }) => hasContent);
    await expect.poll(kept).toEqual([false, true, false]);
  } finally {
    await partner.stop();
  }
});

test('the flow map of 500 ports puts trouble first, folds the rest, and finds any port', async ({
  page,
  api,
  scratch,
}) => {
  test.slow();
  await addPausedPorts(api, ['stuck'], join(scratch, 'out'));
  const url = 'http://127.0.0.1:1/';
  const sender = (id) => ({ id, type: 'http', settings: { url } });
  const source = (id, to) => ({ id, type: 'http', settings: { receiveUrl: url }, automation: { routes: [{ to }] } });
  const ports = [
    sender('erp'),
    ...Array.from({ length: 298 }, (_, n) => source(`shop-${n}`, n === 250 ? ['erp', 'stuck'] : ['erp'])),
    ...Array.from({ length: 100 }, (_, n) => [sender(`out-${n}`), source(`in-${n}`, [`out-${n}`])]).flat(),
  ];
  expect(await api.post('/import/ports', { ports })).toMatchObject({ applied: true });
  await page.goto('/ports');
  await page.getByRole('link', { name: 'Flow map' }).click();
  await expect(page.getByText('500 ports, 399 links')).toBeVisible();
  const destinations = page.getByRole('list', { name: 'Destinations' });
  await expect(destinations.first().getByRole('listitem')).toContainText([/stuck.*Paused/, /erp.*From 298 ports/]);
  await page.getByRole('button', { name: '292 more' }).click();
  await expect(page.getByRole('button', { name: '267 more' })).toBeVisible();
  await page.getByRole('switch', { name: 'Only trouble' }).click();
  await expect(destinations).toHaveCount(1);
  await page.getByRole('searchbox', { name: 'Search by port ID' }).fill('STUCK');
  await expect(page.getByRole('list', { name: 'Sources' }).getByRole('link')).toHaveText(['shop-250']);
});

test('the command line tries routes, lists them, and routes files again', async ({ server, api, scratch }) => {
  const route = (...args: string[]) =>
    runCommand(['route', ...args, '--url', server.url], { env: { BREAKWATER_TOKEN: api.token } });
  const automation = { send: 'off', nameTemplate: 'PO_{seq:3}{ext}' };
  await api.post('/ports', { id: 'acme', type: 'http', settings: { url: 'http://127.0.0.1:1/' }, automation });
  const routes = [{ contains: 'ST*850', to: ['acme'] }];
  const settings = { receivePath: scratch, settleSeconds: 0 };
  await api.post('/ports', { id: 'erp', type: 'folder', settings, automation: { routes } });
  await writeFile(join(scratch, 'order.edi'), 'ST*850');
  await writeFile(join(scratch, 'stock.csv'), 'sku');
  expect((await route('preview', 'erp', join(scratch, 'order.edi'))).stdout).toMatch(/order.edi +1 +acme +PO_001.edi/);

  await api.post('/ports/erp/receive', {});
  expect((await route('preview', 'erp')).stdout).toMatch(/stock.csv +- +\(unrouted\)/);
  expect(await route('again', 'erp')).toMatchObject({ status: 2, stdout: '0 routed, 1 still unrouted.\n' });
  await api.patch('/ports/erp', { automation: { forwardTo: 'acme' } });
  expect(await route('again', 'erp')).toMatchObject({ status: 0, stdout: '1 routed, 0 still unrouted.\n' });
  expect((await route('map')).stdout).toMatch(/erp +\* with "ST\*850"; the rest +acme +idle +2/);
});
