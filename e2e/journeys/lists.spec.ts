import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { addPausedPorts } from './failing-port';
import { test as base, expect } from './fixtures';
import { indicator, suspensionDialog, upload } from './port-pages';

const test = base.extend({
  /** Queues files on the port `shop`, which sends nothing by itself. */
  async queue({ api, scratch }, use) {
    await api.post('/ports', {
      id: 'shop',
      type: 'folder',
      settings: { sendPath: scratch },
      automation: { send: 'off' },
    });
    await use(async (prefix: string, count: number) => {
      for (let index = 0; index < count; index++) await api.upload('shop', `${prefix}-${index}.csv`, 'x');
    });
  },
});

const tick = (page: Page, name: string) => page.getByRole('checkbox', { name: `Select ${name}`, exact: true });
const widget = (page: Page) => page.getByRole('region', { name: 'Ports in Backoff' });

test('ticks outlast a turned page, Back and new files, and an emptied last page gives way', async ({ page, queue }) => {
  await queue('a', 52);
  await page.goto('/ports/shop/transactions');
  for (const name of ['a-50.csv', 'a-51.csv']) await tick(page, name).check();
  await page.getByRole('button', { name: 'Next' }).click();
  for (const name of ['a-0.csv', 'a-1.csv']) await tick(page, name).check();
  await page.getByRole('link', { name: 'a-0.csv' }).click();
  await expect(page.getByRole('heading', { name: 'a-0.csv' })).toBeVisible();
  await page.goBack();
  await expect(page.getByText('Page 2')).toBeVisible();
  await expect(page.getByText('4 selected, 2 not on this page')).toBeVisible();

  await page.getByRole('button', { name: 'Delete…' }).click();
  await queue('new', 50);
  await expect(page.getByRole('button', { name: 'Unsent 102', includeHidden: true })).toBeAttached();
  await expect(page.getByRole('dialog')).toContainText('Delete 4 files?');
  await page.getByRole('dialog').getByRole('button', { name: 'Delete', exact: true }).click();
  await expect(page.getByText('4 files deleted.')).toBeVisible();
  await expect(page.getByText('Page 1')).toBeVisible();
  await expect(page.getByRole('link', { name: 'new-49.csv' })).toBeVisible();
});

test('a row’s question stays open when new files push the row off the page', async ({ page, queue, api }) => {
  await queue('old', 1);
  await page.goto('/ports/shop/transactions');
  await page.getByRole('button', { name: 'Actions for old-0.csv' }).click();
  await page.getByRole('menuitem', { name: 'Delete' }).click();
  const reread = page.waitForResponse(
    async (answer) => answer.url().includes('listFiles') && (await answer.text()).includes('new-50'),
  );
  await queue('new', 51);
  await reread;
  await page.getByRole('dialog', { name: 'Delete old-0.csv?' }).getByRole('button', { name: 'Delete' }).click();
  await expect(page.getByRole('link', { name: 'new-50.csv' })).toBeVisible();
  expect((await api.get('/files?search=old')).items).toEqual([]);
});

test('groups follow the diagnosis, and keep their ticks and dialogs as ports join', async ({ page, api, scratch }) => {
  const ids = Array.from({ length: 23 }, (_, index) => `north-${index}`);
  await addPausedPorts(api, ['south'], join(scratch, 'south'));
  await addPausedPorts(api, ids.slice(0, 18), join(scratch, 'north'));
  await api.post('/ports', { id: 'shaky', type: 'folder', settings: { sendPath: join(scratch, 'shaky') } });
  await api.upload('shaky', 'a', 'a');
  await page.goto('/');
  await expect(widget(page)).toContainText(/18 ports.*north does not exist.*1 port .*south does not exist/);
  await expect(widget(page)).toContainText(/1 port is failing.*shaky.*Failing, 1 of 3/);

  await widget(page)
    .getByRole('button', { name: /^Paused/ })
    .first()
    .click();
  await addPausedPorts(api, ids.slice(18), join(scratch, 'north'));
  await expect(page.getByText('23 ports ·')).toBeAttached();
  await expect(suspensionDialog(page)).toContainText('north-17');
  await page.keyboard.press('Escape');

  await widget(page)
    .getByLabel(/^Select the ports of .*north does not/)
    .click();
  await tick(page, 'north-22').click();
  await widget(page).getByRole('button', { name: 'Retry selected (22)' }).click();
  await expect(page.getByText('Retrying 22 ports.')).toBeVisible();
  await widget(page).getByRole('link', { name: 'See all 23' }).click();
  await expect(page.getByRole('table', { name: 'Ports' }).locator('tbody tr')).toHaveCount(23);
});

test('an upload that fails behind another page is told there', async ({ page, api, queue: _ }) => {
  await api.patch('/settings', { storage: { maxFileBytes: 3 } });
  const waiting = [];
  await page.route('**/files?name=*', (route) => void waiting.push(route));
  await page.goto('/ports/shop/transactions');
  await upload(page, ['too-long.csv']);
  await page.getByRole('link', { name: 'Activity' }).click();
  await expect(page.getByRole('heading', { name: 'Activity' })).toBeVisible();
  await waiting[0].continue();

  await expect(page.getByText('1 upload to shop failed')).toBeVisible();
  await page.getByRole('link', { name: 'See which, and why' }).click();
  await expect(page.getByText('too-long.csv This file is larger')).toBeVisible();
  await expect(page.getByText('1 upload to shop failed')).toBeHidden();
});

test('search finds settings, folders and two words, and leads on to every match', async ({ page, queue, scratch }) => {
  await queue('order', 11);
  await page.goto('/files');
  await page.getByLabel('Port', { exact: true }).fill('SHO');
  await expect(page).toHaveURL(/port=SHO/);
  await page.reload();
  await expect(page.locator('tbody tr')).toHaveCount(11);

  for (const [text, hit, address] of [
    ['tokens', 'API tokens', '/settings/tokens'],
    ['settings retention', 'Retention', '/settings#retention'],
    [scratch, 'shop', '/ports/shop/transactions'],
    ['csv order', 'See every file that matches', '/files?search=csv+order'],
  ]) {
    await page.getByRole('button', { name: 'Search', exact: true }).click();
    await page.keyboard.type(text);
    await expect(page.getByRole('option', { name: 'Dashboard' })).toBeHidden();
    await page.getByRole('option', { name: hit }).first().click();
    await expect(page).toHaveURL(address);
  }
  await expect(page.locator('tbody tr')).toHaveCount(11);
});

test('a download whose contents are gone says so, and saves nothing', async ({ page, api, server, queue: _ }) => {
  const { id } = await api.upload('shop', 'large.bin', Buffer.alloc(99_000));
  await rm(join(server.dataDir, 'payloads'), { recursive: true });
  const downloads = [];
  page.on('download', (download) => downloads.push(download));
  await page.goto(`/files/${id}`);
  await page.getByRole('button', { name: 'Download file' }).click();
  await expect(page.getByText('The contents of large.bin are missing')).toBeVisible();
  expect(downloads).toEqual([]);
});

test('on a phone, a long port name, the settings tabs and the instances stay in their bounds', async ({
  page,
  api,
  scratch,
}) => {
  const id = 'acme-invoices-northern-europe';
  await addPausedPorts(api, [id], join(scratch, 'out'));
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto('/');
  const name = await widget(page).getByRole('link', { name: id }).boundingBox();
  expect(name.x + name.width).toBeLessThan((await widget(page).getByText('1 Unsent').boundingBox()).x);

  await page.goto('/settings/instances');
  await expect(page.getByRole('columnheader').last()).toBeInViewport({ ratio: 1 });
  await expect(page.getByRole('link', { name: 'API reference' })).toBeInViewport({ ratio: 1 });
});

test('on a phone, the details dialog keeps an instance’s name on one line', async ({ page, api, scratch }) => {
  await addPausedPorts(api, ['acme'], join(scratch, 'out'));
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto('/ports/acme/transactions');
  await indicator(page).click();
  const lines = await suspensionDialog(page)
    .getByRole('cell', { name: 'main' })
    .evaluate((cell) => {
      const range = document.createRange();
      range.selectNodeContents(cell);
      return range.getClientRects().length;
    });
  expect(lines).toBe(1);
});
