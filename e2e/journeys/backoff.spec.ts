import type { Page } from '@playwright/test';
import { startHttpPartner } from '../servers/http-partner';
import { hasOpenSsh, startOpenSsh } from '../servers/openssh';
import { test as base, expect } from './fixtures';
import { expectAccessible, fact, indicator, suspensionDialog, upload } from './port-pages';

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  async ssh({}, use) {
    const ssh = await startOpenSsh();
    await use(ssh);
    await ssh.dispose();
  },
});
test.skip(!hasOpenSsh, 'OpenSSH’s server is not installed');

const scheduled = { send: 'scheduled', sendSchedule: { everySeconds: 1 }, retryIntervalSeconds: 1 };
const names = ['order-1.edi', '订单 2.edi'];

const card = (page: Page) => page.getByRole('region', { name: 'Automation Status · Scheduled Send' });
const widget = (page: Page) => page.getByRole('region', { name: 'Ports in Backoff' });

const waysOut = {
  'a manual send': {
    reason: 'a manual send succeeded',
    take: (page: Page) => page.getByRole('button', { name: 'Send', exact: true }).click(),
  },
  'a save with no change': {
    reason: 'its settings were saved',
    async take(page: Page) {
      await page.getByRole('link', { name: 'Edit settings' }).click();
      await page.getByRole('button', { name: 'Save' }).click();
    },
  },
  'an automated send': {
    reason: 'an automated send succeeded',
    // Short pauses, so that one ends soon after the server is back.
    backoffPolicy: { stepSeconds: 8, maxSeconds: 8 },
    take: async () => {},
  },
};

for (const [way, { reason, take, backoffPolicy }] of Object.entries(waysOut)) {
  test(`an outage shows everywhere, and ${way} clears it in another window`, async ({
    page,
    secondWindow,
    api,
    ssh,
  }) => {
    await api.post('/ports', {
      id: 'acme',
      type: 'sftp',
      settings: ssh.settings,
      automation: scheduled,
      backoffPolicy,
    });
    const dashboard = await secondWindow.context().newPage();
    const log = await secondWindow.context().newPage();
    await Promise.all([page.goto('/ports/acme/transactions'), secondWindow.goto('/ports/acme/automation')]);
    await Promise.all([dashboard.goto('/'), log.goto('/activity')]);
    await expect(fact(card(secondWindow), 'Status')).toHaveText('Idle');
    await expect(widget(dashboard)).toContainText('No port is in backoff');
    let reloads = 0;
    for (const watcher of [secondWindow, dashboard, log]) watcher.on('load', () => reloads++);

    await ssh.stop();
    await upload(page, names);

    for (const name of names) await expect(page.getByRole('row', { name })).toContainText(/Unsent.*Paused until/);
    await expect(indicator(page)).toContainText('Paused In backoff, resumes');
    await expect(fact(card(secondWindow), 'Status')).toHaveText('Paused View details');
    await expect(fact(card(secondWindow), 'Last Result')).toHaveText('Failed');
    await expect(widget(dashboard).getByRole('link', { name: 'acme' })).toBeVisible();
    await expect(log.getByRole('row', { name: 'failed 3 times and has entered backoff' })).toContainText('Warning');
    await card(secondWindow).getByRole('button', { name: 'View details' }).click();
    await expect(suspensionDialog(secondWindow).getByRole('row', { name: 'main' }).getByRole('cell')).toHaveText([
      'main',
      backoffPolicy ? /^\d+$/ : '3',
      backoffPolicy ? /\d\d:\d\d/ : /in 5\d min/,
    ]);
    await expect(suspensionDialog(secondWindow)).toContainText('The connection to 127.0.0.1 was refused.');

    await ssh.start();
    await take(page);

    await expect(suspensionDialog(secondWindow)).toBeHidden();
    await expect(fact(card(secondWindow), 'Status')).toHaveText('Idle');
    await expect(indicator(secondWindow)).toBeHidden();
    await expect(widget(dashboard)).toContainText('No port is in backoff');
    await expect(log.getByRole('row', { name: 'has left backoff' })).toContainText(reason);
    await expect.poll(async () => [...(await ssh.delivered()).keys()].sort()).toEqual(names);
    expect(reloads).toBe(0);

    await page.getByRole('link', { name: 'History' }).click();
    await expect(page.getByRole('listitem').filter({ hasText: 'Backoff ended after' })).toContainText('2 files waited');
  });
}

test('a port warns before the threshold, and a hold is never shown as Paused', async ({ page, api, ssh }) => {
  await ssh.stop();
  const settings = { ...ssh.settings, receivePath: '' };
  await api.post('/ports', { id: 'acme', type: 'sftp', settings });
  await page.goto('/ports/acme/automation');
  await api.upload('acme', 'order.edi', 'UNB');
  await expect(page.getByText('Failing, 1 of 3')).toBeVisible();
  await expect(page.getByRole('region', { name: 'Automation Status' })).toHaveCount(0);

  await api.patch('/ports/acme', { backoffPolicy: { threshold: 1 } });
  await expect(indicator(page)).toBeVisible();
  await page.getByRole('button', { name: 'Hold' }).click();
  await page.getByRole('button', { name: 'Put on hold' }).click();
  await expect(page.getByLabel('Until')).toHaveAccessibleDescription('This is required.');
  await page.getByLabel('Until').fill(new Date(Date.now() + 86_400_000).toISOString().slice(0, 16));
  await page.getByLabel('Reason').fill('Moving house');
  await page.getByRole('button', { name: 'Put on hold' }).click();
  await expect(page.getByText('On hold', { exact: true })).toBeVisible();
  await page.getByRole('link', { name: 'Transactions' }).click();
  await expect(page.getByRole('row', { name: 'order.edi' })).toContainText('On hold until');
  await expect(page.getByRole('main')).not.toContainText('Paused');

  await page.getByRole('button', { name: 'End hold' }).click();
  await expect(indicator(page)).toContainText('Paused');
});

test('the indicator opens the dialog by keyboard, on a phone, in Chinese', async ({ openWindow, api, ssh }) => {
  await ssh.stop();
  const port = { id: '华东订单', type: 'sftp', settings: ssh.settings, contact: '订单服务台，分机 42' };
  await api.post('/ports', { ...port, automation: { retryIntervalSeconds: 1 } });
  await api.upload(port.id, '订单.edi', 'UNB');
  const phone = await openWindow('operator', { locale: 'zh-CN', viewport: { width: 360, height: 740 } });
  await phone.goto('/ports');
  const opener = phone.getByRole('button', { name: '已暂停' });
  await opener.press('Enter');
  const dialog = phone.getByRole('dialog', { name: '自动化暂停详情' });
  await expect(fact(dialog, '合作伙伴联系人')).toHaveText(port.contact);
  await expect(fact(dialog, '等待中的文件')).toContainText('1 个');
  await expect(fact(dialog, '再次失败将暂停')).toHaveText('2 小时');
  await expect(dialog.getByRole('cell', { name: /5\d 分钟/ })).toBeInViewport({ ratio: 1 });
  await expectAccessible(phone);
  await phone.keyboard.press('Escape');
  await expect(opener).toBeFocused();
});

test('Retry-After is shown, and so is a port that is in backoff but no longer skipped', async ({ page, api }) => {
  const partner = await startHttpPartner();
  partner.script = () => ({ status: 429, headers: { 'retry-after': '600' } });
  await api.post('/ports', { id: 'shop', type: 'http', settings: { url: partner.url } });
  const file = await api.upload('shop', 'order.json', '{}');
  await page.goto('/ports/shop/history');
  await expect(page.getByRole('region', { name: 'Diagnosis' })).toContainText('asked us to wait 10 min (Retry-After)');

  await api.patch('/ports/shop', { backoffPolicy: { threshold: 1, stepSeconds: 3, maxSeconds: 3 } });
  await expect(indicator(page)).toContainText('Paused');
  await expect(() => api.delete(`/files/${file.id}`)).toPass();
  await expect(indicator(page)).toContainText('Paused In backoff but no longer skipped');
  await indicator(page).click();
  await expect(suspensionDialog(page).getByRole('row', { name: 'main' })).toContainText('No longer skipped');
  await page.keyboard.press('Escape');
  await expectAccessible(page);
  await partner.stop();
});
