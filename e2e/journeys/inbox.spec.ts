import { hash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from './fixtures';
import { expectAccessible } from './port-pages';

test.use({ serverOptions: { flags: ['--partner-port', '0'] } });

const fileOf = (name, contents = name) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(contents) });

async function addLink(api, settings = {}) {
  await api.post('/ports', { id: 'suppliers', type: 'inbox', settings });
  return api.post('/ports/suppliers/upload-links', { name: 'Acme' });
}

test('an operator makes an inbox and a link, a partner uploads, and the link is revoked', async ({
  page,
  visitor,
  api,
  scratch,
}) => {
  await api.post('/ports', { id: 'erp', type: 'folder', settings: { sendPath: scratch } });
  await page.goto('/ports?new=1');
  await page.getByLabel('Port ID').fill('suppliers');
  await page.getByText('Partners upload to you').click();
  await expect(page.getByRole('button', { name: 'Test connection' })).toHaveCount(0);
  await page.getByLabel('File mask').fill('*.csv');
  await page.getByLabel('Port ID').press('Enter');
  await page.getByRole('button', { name: 'Create link' }).click();
  await page.getByLabel('Name').fill('Acme');
  await page.getByLabel('Name').press('Enter');
  const url = await page.getByRole('dialog').locator('code').first().innerText();
  await expect(page.getByRole('dialog')).toContainText('--public-url');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Done' }).click();

  await page.getByRole('link', { name: 'Automation' }).click();
  await page.getByLabel('Forward to').fill('erp');
  await expect(page.getByRole('main')).not.toContainText(/Backoff|Retry interval|Look for new files|Scheduled/);
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await expect(page.getByText('suppliers is saved.')).toBeVisible();
  await page.getByRole('link', { name: 'Upload links' }).click();

  const asked: string[] = [];
  visitor.on('request', (request) => asked.push(request.url()));
  await visitor.goto(url);
  await visitor
    .getByLabel('Choose files')
    .setInputFiles([fileOf('订单 <b>1.csv', 'a,b'), fileOf('tool.exe', 'x'.repeat(2 ** 21))]);
  await expect(visitor.getByRole('alert')).toHaveText('Only files with a name like *.csv are taken here.');
  await expect(visitor.getByRole('status')).toHaveText('1 of 2 received');
  await expect(visitor.getByRole('listitem').first()).toContainText(hash('sha256', 'a,b'));
  await expectAccessible(visitor);
  expect(asked.filter((other) => !other.startsWith(url) || other.includes('/tool.exe'))).toEqual([]);
  await expect.poll(() => readFile(join(scratch, '订单 <b>1.csv'), 'utf8').catch(() => '')).toBe('a,b');
  await expect(page.getByRole('row', { name: /Acme/ }).getByRole('cell', { name: '1', exact: true })).toBeVisible();
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Revoke' }).click();
  await page.getByRole('alertdialog').or(page.getByRole('dialog')).getByRole('button', { name: 'Revoke' }).click();
  await expect(page.getByText('No upload links yet')).toBeVisible();
  await visitor.reload();
  await expect(visitor.getByRole('heading')).toHaveText('This link does not work');

  await page.getByRole('link', { name: 'Transactions' }).click();
  await page.locator('input[type=file]').setInputFiles(fileOf('by-hand.csv'));
  await expect(page.getByText('1 file received')).toBeVisible();
  await expect(page.getByRole('main')).not.toContainText(/Unsent|Send/);
});

test('on a phone, in Chinese: a drop, and a receipt that outlasts a change of language', async ({
  api,
  openWindow,
}) => {
  const { url } = await addLink(api);
  const partner = await openWindow(null, {
    locale: 'zh-CN',
    timezoneId: 'Asia/Shanghai',
    viewport: { width: 375, height: 740 },
  });
  await partner.goto(url);
  const dataTransfer = await partner.evaluateHandle(() => {
    const dragged = new DataTransfer();
    dragged.items.add(new File(['abc'], '发票.pdf'));
    return dragged;
  });
  await partner.dispatchEvent('h1', 'drop', { dataTransfer });
  await expect(partner.getByRole('status')).toHaveText('共 1 个，已接收 1 个');
  await expect(partner.getByRole('listitem')).toContainText('GMT+8');
  expect(await partner.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
  await expectAccessible(partner);

  await partner.getByRole('link', { name: 'English' }).click();
  const saving = partner.waitForEvent('download');
  await partner.getByRole('button', { name: 'Save receipt' }).click();
  const [{ id }] = (await api.get('/ports/suppliers/files')).items;
  expect(await readFile(await (await saving).path(), 'utf8')).toMatch(
    new RegExp(`发票.pdf.*${hash('sha256', 'abc')}.*${id}`, 's'),
  );
});

test('an upload shows progress, can be cancelled, and arrives once though its answer was lost', async ({
  api,
  visitor,
}) => {
  const { url } = await addLink(api);
  await visitor.goto(url);
  const network = await visitor.context().newCDPSession(visitor);
  const conditions = { offline: false, latency: 0, downloadThroughput: -1, uploadThroughput: 500_000 };
  await network.send('Network.enable');
  await network.send('Network.emulateNetworkConditions', conditions);
  await visitor.getByLabel('Choose files').setInputFiles(fileOf('large.bin', 'x'.repeat(20_000_000)));
  await expect(visitor.getByRole('listitem')).toContainText(/[1-9]\d?%/);
  await visitor.getByRole('button', { name: 'Cancel' }).click();
  await expect(visitor.getByRole('alert')).toHaveText('You cancelled this upload.');

  await visitor.route(/small/, (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await visitor.getByLabel('Choose files').setInputFiles(fileOf('small.csv'));
  const row = visitor.getByRole('listitem').last();
  await expect(row).toContainText('The upload broke off.');
  await row.getByRole('button', { name: 'Try again' }).click();
  await expect(row).toContainText('Receipt number');
  expect((await api.get('/ports/suppliers/files')).items).toMatchObject([{ name: 'small.csv' }]);
});
