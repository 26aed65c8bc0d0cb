import type { Page } from '@playwright/test';
import { startSmtpServer } from '../servers/smtp';
import { startWebhookReceiver } from '../servers/webhook-receiver';
import { expect, test } from './fixtures';

const policy = (page: Page) => page.getByRole('region', { name: 'Backoff policy' });
const rungs = (page: Page) => page.getByRole('list', { name: 'Resulting pauses' }).getByRole('listitem');

test('the policy shows its pauses, and keeps edits through errors and updates', async ({ page, api }) => {
  await page.goto('/settings');
  await expect(rungs(page)).toHaveText(Array.from({ length: 12 }, (_, index) => new RegExp(`^${index + 1} h`)));
  await page.getByLabel('Pause step').fill('1.5');
  await page.getByLabel('Longest pause').fill('4');
  await expect(rungs(page)).toHaveText([/^1 h 30 min/, /^3 h/, /^4 h.*3rd and later/]);

  await api.patch('/settings', { backoffPolicy: { checkSeconds: 45 } });
  await expect(page.getByLabel('Check every')).toHaveValue('45');
  await expect(page.getByLabel('Pause step')).toHaveValue('1.5');

  page.once('dialog', (question) => question.dismiss());
  await page.getByRole('link', { name: 'Dashboard' }).click();
  await page.getByLabel('Threshold').fill('three');
  await policy(page).getByRole('button', { name: 'Save' }).click();
  await expect(page.getByLabel('Threshold')).toHaveAttribute('aria-invalid', 'true');
  await expect(page.getByLabel('Threshold')).toHaveValue('three');

  await page.getByLabel('Threshold').fill(' ５ ');
  await page.keyboard.press('Enter');
  await expect(page.getByText('Unsaved changes')).toBeHidden();
  expect((await api.get('/settings')).backoffPolicy).toEqual({
    threshold: 5,
    stepSeconds: 5400,
    maxSeconds: 14_400,
    resumeEarly: false,
    checkSeconds: 45,
  });
});

test('going back asks before it drops an edit', async ({ page }) => {
  await page.goto('/');
  await expect(page.getByText('No ports yet')).toBeVisible();
  await page.getByRole('link', { name: 'Settings' }).click();
  await page.getByLabel('Keep file contents for').fill('30');
  await page.getByLabel('Threshold').click();
  const asked = page.waitForEvent('dialog');
  await page.evaluate(() => history.back());
  await (await asked).dismiss();
  await expect(page.getByLabel('Keep file contents for')).toHaveValue('30');
  await expect(page).toHaveURL('/settings');
});

test('a banner says so while the disk is nearly full', async ({ page }) => {
  await page.goto('/settings');
  const storage = page.getByRole('region', { name: 'Storage' });
  await storage.getByLabel('Space to keep free').fill('999999999');
  await page.keyboard.press('Enter');
  await expect(page.getByText('The disk is nearly full')).toBeVisible();
  await storage.getByLabel('Space to keep free').fill('0');
  await page.keyboard.press('Enter');
  await expect(page.getByText('The disk is nearly full')).toBeHidden();
});

test('alert channels are added, tested, edited and deleted', async ({ page }) => {
  const smtp = await startSmtpServer({ password: 'mail secret' });
  const receiver = await startWebhookReceiver();
  const dialog = page.getByRole('dialog');
  const channel = (name: string) => page.getByRole('main').getByRole('listitem').filter({ hasText: name });
  await page.goto('/settings/alerts');
  await expect(page.getByText('Nobody is alerted yet')).toBeVisible();

  await page.getByRole('button', { name: 'Add channel' }).click();
  await dialog.getByLabel('Encryption').selectOption('None');
  const typed = {
    Recipients: 'ops@example.com； night@example.com,',
    Sender: 'breakwater@example.com',
    'SMTP server': '127.0.0.1',
    'TCP port': String(smtp.tcpPort),
    Username: 'mailer',
    Password: 'mail secret',
  };
  for (const [label, text] of Object.entries(typed)) await dialog.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Actions for ops@example.com' }).click();
  await page.getByRole('menuitem', { name: 'Edit' }).click();
  await expect(dialog.getByLabel('Password', { exact: true })).toHaveValue('');
  await dialog.getByLabel('Name', { exact: true }).fill('Night shift');
  await page.keyboard.press('Enter');
  await channel('Night shift').getByRole('button', { name: 'Send test' }).click();
  expect((await smtp.mailLike(/test/i)).to).toEqual(['ops@example.com', 'night@example.com']);

  await page.getByRole('button', { name: 'Add channel' }).click();
  await dialog.getByLabel('Type').selectOption('Webhook');
  await dialog.getByLabel('Webhook URL').fill(receiver.url);
  await page.keyboard.press('Enter');
  await expect(dialog.getByRole('code')).toHaveText(/^whsec_/);
  await dialog.getByRole('button', { name: 'Done' }).click();
  receiver.reply = () => ({ status: 500 });
  await channel('Webhook').getByRole('button', { name: 'Send test' }).click();
  await expect(channel('Webhook')).toContainText(/Last failure.*500/);
  expect(await page.content()).not.toContain('path-token');

  await channel('Webhook').getByRole('button', { name: 'Actions' }).click();
  await page.getByRole('menuitem', { name: 'Delete' }).click();
  await dialog.getByRole('button', { name: 'Delete' }).click();
  await expect(channel('')).toHaveText([/Night shift/]);
  receiver.stop();
  await smtp.stop();
});

test('the instances and the API reference show with no outside call', async ({ page, server }) => {
  const origins = new Set();
  page.on('request', (request) => origins.add(new URL(request.url()).origin));
  await page.goto('/settings/instances');
  await expect(page.getByRole('row', { name: /main.*Live/ })).toBeVisible();
  await page.getByRole('link', { name: 'API reference' }).click();
  await page.getByLabel('Filter routes').fill('queue a file. answers');
  await expect(page.locator('summary')).toHaveCount(1);
  await page.locator('summary').click();
  await expect(page.getByText(`'${server.url}/api/v1/ports/ID/files?name=NAME'`)).toBeVisible();
  await expect(page.getByText('sha256', { exact: true })).toBeVisible();
  expect([...origins]).toEqual([server.url]);
});
