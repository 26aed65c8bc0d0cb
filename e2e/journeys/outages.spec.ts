import type { Page } from '@playwright/test';
import { certificates } from '../servers/certificates';
import { startHttpPartner } from '../servers/http-partner';
import { startSftpServer } from '../servers/sftp-server';
import { startSmtpServer } from '../servers/smtp';
import { startWebhookReceiver } from '../servers/webhook-receiver';
import { test as base, expect } from './fixtures';
import { fact, indicator, save, suspensionDialog } from './port-pages';

const contact = 'EDI desk, extension 42';

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  async sftp({}, use) {
    const sftp = await startSftpServer();
    await use(sftp);
    await sftp.dispose();
  },

  /** Takes the port `acme` from its first failure to the alerts, and later from the fix to the all-clear. */
  async outage({ api, page }, use) {
    const [smtp, webhook] = await Promise.all([startSmtpServer(), startWebhookReceiver()]);
    await api.post('/alert-channels', { type: 'email', smtp: smtp.settings });
    await api.post('/alert-channels', { type: 'webhook', url: webhook.url });
    const posted = (name) => webhook.postLike(({ event, portId }) => event === name && portId === 'acme');
    await use({
      async begin(port, cause: string) {
        await api.post('/ports', { id: 'acme', contact, automation: { retryIntervalSeconds: 1 }, ...port });
        await api.upload('acme', 'order.edi', 'UNB');
        await posted('backoff.entered');
        expect((await smtp.mailLike(/is in backoff|entered backoff/)).text).toContain(cause);
        await page.goto('/');
        await page.getByRole('region', { name: 'Ports in Backoff' }).getByRole('link', { name: 'acme' }).click();
        await expect(diagnosis(page)).toContainText(cause);
        await expect(fact(diagnosis(page), 'Partner contact')).toHaveText(contact);
      },
      async expectEnded() {
        await expect(diagnosis(page)).toBeHidden();
        await expect.poll(async () => (await api.get('/ports/acme')).status.files.success).toBe(1);
        await posted('backoff.ended');
        await smtp.mailLike(/is resolved/);
        expect(webhook.accepted.filter(({ event }) => event === 'backoff.entered')).toHaveLength(1);
      },
      mails: smtp.mails,
    });
    webhook.stop();
    await smtp.stop();
  },
});

const diagnosis = (page: Page) => page.getByRole('region', { name: 'Diagnosis' });

async function expectTest(page: Page, stages: string[]) {
  await page.getByRole('button', { name: 'Test connection' }).click();
  const dialog = page.getByRole('dialog', { name: 'Connection test' });
  await expect(dialog.getByRole('listitem')).toHaveText(stages);
  await dialog.getByRole('button', { name: 'Done' }).click();
}

test('an expired certificate is named with its date, and Send now works once it is renewed', async ({
  page,
  outage,
}) => {
  const { ca, expired, valid } = certificates();
  const partner = await startHttpPartner(expired);
  const settings = { url: `${partner.url}/orders`, caCertificate: ca };
  await outage.begin({ type: 'http', settings }, 'The certificate of 127.0.0.1 expired on');
  await expect(diagnosis(page)).toContainText(/March 3, 2020|3 March 2020/);
  await expect(diagnosis(page)).toContainText('Ask the partner to renew it.');
  await expectTest(page, ['Name passed', 'Connect passed', 'TLS failed', 'Login not reached']);

  await page.getByRole('button', { name: 'Send now' }).click();
  await expect(page.getByText('The send failed.')).toBeVisible();
  await expect(indicator(page)).toBeVisible();

  partner.useCertificate(valid);
  await page.getByRole('button', { name: 'Send now' }).click();
  await expect(page.getByText('1 file sent.')).toBeVisible();
  await outage.expectEnded();
  expect(partner.delivered.map(({ name }) => name)).toEqual(['order.edi']);
  await partner.stop();
});

test('a wrong password is corrected, tested before the save, and saved', async ({ page, outage, sftp }) => {
  const settings = { ...sftp.settings, password: 'last year’s' };
  await outage.begin({ type: 'sftp', settings }, 'The login was refused by 127.0.0.1.');
  expect(outage.mails.map(({ text }) => text).join()).not.toContain(settings.password);
  await expectTest(page, ['Name passed', 'Connect passed', 'Host key passed', 'Login failed', 'Folder not reached']);

  await page.getByRole('link', { name: 'Edit settings' }).click();
  await page.getByLabel('Password').fill(sftp.settings.password);
  await expectTest(page, ['Name passed', 'Connect passed', 'Host key passed', 'Login passed', 'Folder passed']);
  await expect(indicator(page)).toBeVisible();
  await save(page);
  await outage.expectEnded();
});

test('a changed host key shows both fingerprints, and one click trusts the new one', async ({ page, outage, sftp }) => {
  const [old] = sftp.settings.hostKeys;
  const offered = sftp.changeHostKey();
  await outage.begin({ type: 'sftp', settings: sftp.settings }, 'The host key of 127.0.0.1 has changed.');
  await indicator(page).click();
  const dialog = suspensionDialog(page);
  await expect(fact(dialog, 'The server offers')).toHaveText(offered);
  await expect(fact(dialog, 'Trusted so far')).toHaveText(old);
  expect(sftp.logins).toEqual([]);

  await dialog.getByRole('button', { name: 'Trust this key' }).click();
  await expect(dialog).toBeHidden();
  await outage.expectEnded();
});

test('a refused connection resumes early, once that is on and the partner is back', async ({
  page,
  api,
  outage,
  sftp,
}) => {
  await sftp.stop();
  await outage.begin({ type: 'sftp', settings: sftp.settings }, 'The connection to 127.0.0.1 was refused.');
  await expect(diagnosis(page)).toContainText('ECONNREFUSED');
  await expectTest(page, [
    'Name passed',
    'Connect failed',
    'Host key not reached',
    'Login not reached',
    'Folder not reached',
  ]);
  await indicator(page).click();
  await expect(suspensionDialog(page)).toContainText('Resume early is off.');

  await api.patch('/settings', { backoffPolicy: { resumeEarly: true, checkSeconds: 1 } });
  await expect(suspensionDialog(page)).toContainText('Resume early is on: the partner is checked every 1 s');
  await sftp.start();
  await expect(suspensionDialog(page)).toBeHidden();
  await outage.expectEnded();
});
