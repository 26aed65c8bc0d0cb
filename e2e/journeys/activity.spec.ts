import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { addPausedPorts } from './failing-port';
import { expect, test } from './fixtures';

const rows = (page: Page) => page.locator('tbody tr');

test('logs are live, and their filters live in the URL', async ({ page, api, scratch }) => {
  await page.goto('/activity');
  await expect(rows(page)).toContainText(['has started']);
  await addPausedPorts(api, ['acme', '华东'], join(scratch, 'out'));
  await expect(rows(page).filter({ hasText: 'has entered backoff' })).toHaveCount(2);

  await page.getByLabel('Level').selectOption('Warning');
  await page.getByLabel('Port ID').fill(' 华东 ');
  await expect(rows(page)).toHaveText([/华东.*Warning.*does not exist/]);
  await page.reload();
  await expect(page.getByLabel('Level')).toHaveValue('warning');
  await expect(rows(page)).toHaveCount(1);

  await page.getByRole('link', { name: 'Transaction Log' }).click();
  await expect(rows(page)).toHaveText([/华东.*Send.*Failed.*does not exist/]);
  await page.getByLabel('Until date').fill('2001-01-01');
  await expect(page.getByText('No entry matches')).toBeVisible();
  await page.getByRole('button', { name: 'Clear filters' }).click();
  await expect(rows(page)).toHaveCount(2);
  await expect(page.getByLabel('Port ID')).toHaveValue('');

  await page.getByRole('link', { name: 'Audit Log' }).click();
  await expect(rows(page).filter({ hasText: 'Created the port.' })).toHaveText([/Token tests/, /Token tests/]);
});

test('a long log is paged, searched and exported as it is filtered', async ({ page, api, scratch }) => {
  await api.post('/ports', { id: 'acme', type: 'folder', settings: { sendPath: scratch } });
  const names = ['订单.csv', ...Array.from({ length: 54 }, (_, index) => `invoice-${index}.csv`)];
  await Promise.all(names.map((name) => api.upload('acme', name, name)));
  await expect.poll(async () => (await api.get('/ports/acme')).status.files.success).toBe(55);

  await page.goto('/activity?log=transactions');
  await expect(rows(page)).toHaveCount(50);
  await page.getByRole('button', { name: 'Next' }).click();
  await expect(rows(page)).toHaveCount(5);
  await page.getByLabel('Search log').fill('订单');
  await expect(rows(page)).toHaveText([/订单\.csv/]);

  const download = page.waitForEvent('download');
  await page.getByRole('link', { name: 'Export CSV' }).click();
  const lines = (await readFile(await (await download).path(), 'utf8')).trimEnd().split('\n');
  expect(lines).toEqual([expect.stringMatching(/^\uFEFF/), expect.stringContaining('订单.csv')]);
});

test('a Chinese browser reads the warning in Chinese, in its own time zone', async ({ openWindow, api, scratch }) => {
  await addPausedPorts(api, ['acme'], join(scratch, 'out'));
  const [{ resumeAt }] = (await api.get('/ports/acme')).status.backoff;
  const page = await openWindow('viewer', { locale: 'zh-CN', timezoneId: 'Asia/Shanghai' });
  await page.goto('/activity?level=warning');
  await expect(rows(page)).toContainText('此端口已失败 1 次并进入退避状态');
  await expect(rows(page)).toContainText(new Date(resumeAt).toLocaleTimeString('zh', { timeZone: 'Asia/Shanghai' }));
});
