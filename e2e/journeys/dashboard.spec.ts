import { mkdir, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { addPausedPorts } from './failing-port';
import { expect, test } from './fixtures';

const widget = (page: Page) => page.getByRole('region', { name: 'Ports in Backoff' });

test('sample ports fail into backoff, recover, and go with one click', async ({ page, api }) => {
  await page.goto('/');
  await page.getByRole('button', { name: 'Add sample ports' }).click();
  await expect(widget(page).getByRole('link', { name: 'sample-invoices' })).toBeVisible({ timeout: 60_000 });
  await expect(widget(page)).toContainText('was refused');
  await expect(page.getByRole('region', { name: 'History' })).toContainText('Failed 3');

  const partner = page.getByRole('switch', { name: 'Sample partner' });
  await partner.click();
  await expect(partner).toBeChecked();
  await widget(page).getByLabel('Select all').click();
  await widget(page).getByRole('button', { name: 'Retry selected (1)' }).click();
  await expect(widget(page)).toContainText('No port is in backoff.');

  await page.getByRole('button', { name: 'Remove sample ports' }).click();
  await expect(page.getByText('No ports yet')).toBeVisible();
  expect((await api.get('/ports')).items).toEqual([]);
});

test('ports in backoff are grouped, and only those selected are retried', async ({
  page,
  api,
  scratch,
  openWindow,
}) => {
  const target = join(scratch, 'out');
  await addPausedPorts(api, ['north', 'south', '华东'], target);
  const viewer = await openWindow('viewer');
  await viewer.goto('/');
  await expect(widget(viewer)).toContainText('3 ports · 3 files waiting');
  await expect(widget(viewer).getByRole('checkbox')).toHaveCount(0);

  await mkdir(target);
  await page.goto('/');
  await widget(page).getByLabel('Select the ports of Local folders').click();
  await widget(page).getByLabel('Select south').click();
  await widget(page).getByRole('button', { name: 'Retry selected (2)' }).click();
  await expect(widget(viewer)).toContainText('1 port · 1 file waiting');
  expect((await readdir(target)).sort()).toEqual(['north.csv', '华东.csv']);
});

test('a hidden widget, the language and the theme are remembered', async ({ page }) => {
  await page.goto('/');
  await expect(widget(page)).toBeVisible();
  await page.getByRole('button', { name: 'Widgets' }).click();
  await page.getByRole('menuitemcheckbox', { name: 'Ports in Backoff' }).click();
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Theme' }).click();
  await page.getByRole('menuitemradio', { name: 'Dark' }).click();
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');
  await page.getByRole('button', { name: 'Language' }).click();
  await page.getByRole('menuitemradio', { name: '简体中文' }).click();
  await expect(page.getByRole('heading', { name: '关键指标' })).toBeVisible();

  const html = await (await page.reload()).text();
  expect(html).toMatch(/<html lang="zh-CN" data-theme="dark"/);
  expect(html).not.toContain('Key Metrics');
  await expect(page.getByRole('link', { name: '未发送文件' })).toBeVisible();
  await expect(page.getByRole('region', { name: '处于退避状态的端口' })).toHaveCount(0);
});

test('the search box jumps to a port or a file, by keyboard', async ({ page, api, scratch }) => {
  const [file] = await addPausedPorts(
    api,
    ['acme', ...[1, 2, 3, 4, 5, 6].map((n) => `acme-${n}`)],
    join(scratch, 'out'),
  );
  await page.goto('/');
  await expect(widget(page)).toBeVisible();
  for (const [text, hit, path] of [
    ['acme', /^acme Paused/, '/ports/acme/transactions'],
    ['ACME.csv', /^acme\.csv/, `/files/${file.id}`],
  ]) {
    await page.keyboard.press('Control+k');
    await expect(page.getByRole('combobox', { name: 'Find a port' })).toBeFocused();
    await page.keyboard.type(text);
    await expect(page.getByRole('option', { name: hit, selected: true })).toBeVisible();
    await page.keyboard.press('Enter');
    await expect(page).toHaveURL(path);
  }
});

test('eight tabs share one stream, which outlives its tab and a restart', async ({ context, server, api, scratch }) => {
  const tabs: Page[] = [];
  // More than the six connections that a browser allows itself.
  while (tabs.length < 8) {
    tabs.push(await context.newPage());
    await tabs.at(-1).goto('/');
    await expect(widget(tabs.at(-1))).toContainText('No port is in backoff.');
  }
  await addPausedPorts(api, ['first'], join(scratch, 'out'));
  for (const tab of tabs) await expect(widget(tab)).toContainText('first');

  const [oldest, ...others] = tabs;
  for (const tab of others) await tab.close();
  await addPausedPorts(api, ['second'], join(scratch, 'out'));
  await expect(widget(oldest)).toContainText('second');

  await server.stop();
  await expect(oldest.getByText('Connection lost')).toBeVisible();
  await expect(widget(oldest)).toContainText('second');
  await server.start();
  await addPausedPorts(api, ['third'], join(scratch, 'out'));
  await expect(widget(oldest)).toContainText('third');
  await expect(oldest.getByText('Connection lost')).toBeHidden();
});
