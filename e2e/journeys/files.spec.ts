import { createHash } from 'node:crypto';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { startHttpPartner } from '../servers/http-partner';
import { adminEmail, test as base, expect } from './fixtures';
import { expectAccessible, fact, upload } from './port-pages';

const test = base.extend({
  /** The partner of the port `shop`, whose automation is off. */
  async partner({ api }, use) {
    const partner = await startHttpPartner();
    await api.post('/ports', { id: 'shop', type: 'http', settings: { url: partner.url }, automation: { send: 'off' } });
    await use(partner);
    await partner.stop();
  },
});

async function choose(page: Page, name: string, action: string) {
  await page.getByRole('button', { name: `Actions for ${name}` }).click();
  await page.getByRole('menuitem', { name: action }).click();
}

test('sending a file ahead of its namesake says why it stays', async ({ page, partner, api }) => {
  for (const version of ['first', 'second']) await api.upload('shop', 'a.edi', version);
  await page.goto('/ports/shop/transactions');
  await page.getByRole('button', { name: 'Actions for a.edi' }).first().click();
  await page.getByRole('menuitem', { name: 'Send' }).click();
  await expect(page.getByText('An earlier file must go first')).toBeVisible();
  expect(partner.delivered).toEqual([]);
});

test('a dropped file is queued, sent by hand, proved and resent', async ({ page, partner }) => {
  const name = '订单 a#b%20c+d.txt';
  await page.goto('/ports/shop/transactions');
  await expect(page.getByText('No files yet')).toBeVisible();
  const dataTransfer = await page.evaluateHandle((fileName) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(['UNB'], fileName));
    return transfer;
  }, name);
  await page.getByRole('main').dispatchEvent('drop', { dataTransfer });
  await expect(page.getByRole('row', { name })).toContainText(/Unsent.*Automation is off/);
  await expectAccessible(page);

  const downloading = page.waitForEvent('download');
  await choose(page, name, 'Download file');
  expect(await readFile(await (await downloading).path(), 'utf8')).toBe('UNB');
  await choose(page, name, 'Send');
  await expect(page.getByRole('row', { name })).toContainText('Success');
  expect(partner.delivered).toMatchObject([{ name }]);

  await page.getByRole('link', { name }).click();
  await expect(fact(page, 'SHA-256')).toHaveText(createHash('sha256').update('UNB').digest('hex'));
  await expect(fact(page, 'Sent by')).toHaveText(adminEmail);
  await expect(fact(page, 'Landed at')).toContainText(partner.url);
  await expect(fact(page, 'Partner’s reply')).toContainText('OK');
  await expect(page.getByRole('region', { name: 'Tries' }).getByRole('listitem')).toContainText(['Success']);

  const first = new URL(page.url()).pathname;
  await page.getByRole('button', { name: 'Resend' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Resend' }).click();
  await expect(page).not.toHaveURL(first);
  await expect(page.getByRole('region', { name: 'Journey' }).getByRole('link')).toHaveAttribute('href', first);
});

test('many files upload, one that is refused says why, and all that match are deleted', async ({
  page,
  api,
  partner,
}) => {
  await api.patch('/settings', { storage: { maxFileBytes: 20 } });
  await page.goto('/ports/shop/transactions');
  const tooLarge = 'longer-than-twenty-bytes.csv';
  await upload(page, ['keep.csv', tooLarge, ...Array.from({ length: 55 }, (_, index) => `old-${index}.csv`)]);
  const summary = page.getByRole('status').filter({ hasText: '56 files queued · 1 file was not queued' });
  await expect(summary).toContainText(`${tooLarge} This file is larger than the limit`);

  await page.getByRole('searchbox').fill('old-');
  await expect(page).toHaveURL(/search=old-/);
  await page.getByRole('checkbox', { name: 'Select every file shown' }).check();
  await page.getByRole('button', { name: 'Select every file that matches' }).click();
  await page.getByRole('button', { name: 'Delete' }).click();
  await api.upload('shop', 'old-but-just-in.csv', 'new');
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(page.getByText('55 files deleted.')).toBeVisible();
  expect((await api.get('/ports/shop/files')).items.map(({ name }) => name)).toEqual([
    'old-but-just-in.csv',
    'keep.csv',
  ]);
  expect(partner.requests).toEqual([]);
});

test('a file in Error shows its attempts and cause, and goes once it is re-queued', async ({ page, api, partner }) => {
  partner.script = ({ name }) => (name === 'bad.edi' ? { status: 422, body: 'Unknown buyer' } : undefined);
  for (const name of ['bad.edi', 'good.edi']) await api.upload('shop', name, name);
  await api.patch('/ports/shop', { automation: { send: 'immediate', maxAttempts: 1 } });
  await page.goto('/ports/shop/transactions');
  await page.getByRole('button', { name: 'Error 1' }).click();
  await expect(page).toHaveURL(/status=error/);
  await expect(page.getByRole('row')).toHaveCount(2);
  await expect(page.getByRole('row', { name: 'bad.edi' }).getByRole('cell')).toContainText(['Error', 'HTTP 422', '1']);

  partner.script = undefined;
  await page.getByRole('checkbox', { name: 'Select bad.edi' }).check();
  await page.getByRole('button', { name: 'Re-queue' }).click();
  await expect(page.getByRole('button', { name: 'Success 2' })).toBeVisible();
  await page.getByRole('button', { name: 'Clear filters' }).click();
  await page.getByRole('link', { name: 'bad.edi' }).click();
  const tries = page.getByRole('region', { name: 'Tries' }).getByRole('listitem');
  await expect(tries).toContainText(['Success', 'Unknown buyer']);
});

test('a forwarded file is found by name and port, and shows its way through both', async ({
  page,
  api,
  scratch,
  partner,
}) => {
  const receivePath = join(scratch, 'out');
  await mkdir(receivePath);
  await writeFile(join(receivePath, 'Müller.csv'), 'a;b');
  const settings = { receivePath, settleSeconds: 0 };
  await api.post('/ports', { id: 'erp', type: 'folder', settings, automation: { forwardTo: 'shop' } });
  await page.goto('/ports/erp/transactions');
  await page.getByRole('button', { name: 'Receive', exact: true }).click();
  await page.getByRole('button', { name: 'Take 1 file' }).click();
  await expect(page.getByText('1 file received.')).toBeVisible();

  await page.goto('/files?search=müll');
  await expect(page.getByRole('row', { name: 'Müller.csv' })).toHaveCount(2);
  await expectAccessible(page);
  await page.getByLabel('Port', { exact: true }).fill('shop');
  await expect(page.getByRole('row', { name: 'Müller.csv' })).toHaveCount(1);
  await page.getByRole('link', { name: 'Müller.csv' }).click();
  const steps = page.getByRole('region', { name: 'Journey' }).getByRole('listitem');
  await expect(steps).toContainText(['Received on erp', /Forwarded to shop.*Unsent/]);
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Send' }).click();
  await expect(steps.last()).toContainText('Success');
  expect(partner.delivered).toHaveLength(1);

  await page.goto('/files?until=2020-01-01');
  await expect(page.getByText('No file matches')).toBeVisible();
});

test('uploads go on behind another tab, can be cancelled, and are queued once when tried again', async ({
  page,
  api,
  partner,
}) => {
  // The server takes each file, and its answer never arrives.
  await page.route('**/files?name=*', (route) => void route.fetch());
  await page.goto('/ports/shop/transactions');
  await upload(page, ['a', 'b', 'c', 'd']);
  await expect(page.getByRole('button', { name: 'Unsent 3' })).toBeVisible();
  await page.getByRole('link', { name: 'History' }).click();
  await expect(page.getByText('Nothing has run yet')).toBeVisible();
  await page.goBack();
  await expect(page.getByRole('progressbar')).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Cancel the rest' }).click();
  await expect(page.getByText('4 files were not queued')).toBeVisible();

  await page.unroute('**/files?name=*');
  await page.getByRole('button', { name: 'Try again' }).click();
  await expect(page.getByText('4 files queued')).toBeVisible();
  expect((await api.get('/ports/shop/files')).items).toHaveLength(4);
  expect(partner.requests).toEqual([]);
});
