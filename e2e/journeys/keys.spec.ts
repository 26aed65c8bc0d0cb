import { X509Certificate } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { certificates } from '../servers/certificates';
import { pgpPartner } from '../support/pgp-partner';
import { expect, test } from './fixtures';
import { expectAccessible } from './port-pages';

test('keys are imported, generated, downloaded, renamed and deleted', async ({ page, api, openWindow }) => {
  const dialog = page.getByRole('dialog');
  const row = (name) => page.getByRole('row').filter({ hasText: name });
  async function choose(name, action) {
    await page.getByRole('button', { name: `Actions for ${name}` }).click();
    await page.getByRole('menuitem', { name: action }).click();
  }
  await page.goto('/keys');
  await expect(page.getByText('No keys yet')).toBeVisible();

  await page.getByRole('button', { name: 'Import' }).click();
  await dialog.getByLabel('Key or certificate').fill('not a key');
  await dialog.getByRole('button', { name: 'Import' }).click();
  await expect(dialog.getByLabel('Key or certificate')).toHaveAccessibleDescription(/This is no key or certificate/);
  await expectAccessible(page);
  const der = new X509Certificate(certificates().valid.cert).raw;
  await dialog
    .locator('input[type=file]')
    .setInputFiles({ name: 'acme.cer', mimeType: 'application/pkix-cert', buffer: der });
  await dialog.getByLabel('Name').fill('Acme');
  await dialog.getByRole('button', { name: 'Import' }).click();
  await expect(row('Acme')).toContainText('Public only');
  const downloading = page.waitForEvent('download');
  await choose('Acme', 'Download certificate (DER)');
  expect(await buffer(await (await downloading).createReadStream())).toEqual(der);

  await page.getByRole('button', { name: 'Generate' }).click();
  await dialog.getByRole('radio', { name: 'Certificate' }).check();
  await dialog.getByLabel('Name').fill('Ours');
  await dialog.getByRole('button', { name: 'Generate' }).click();
  await expect(row('Ours')).toContainText('With private half');

  const bank = await pgpPartner('Bank', { date: new Date(), keyExpirationTime: 9.5 * 86_400 });
  await api.post('/keys', { text: bank.publicKey.armor() });
  await api.post('/ports', {
    id: 'payments',
    type: 'http',
    settings: { url: 'http://127.0.0.1/' },
    pgp: { encryptTo: [bank.id] },
  });
  await expect(row('Bank').getByRole('link', { name: 'payments' })).toBeVisible();
  await expect(row('Bank')).toContainText('Expires within 10 days');
  await expectAccessible(page);
  await choose('Bank', 'Delete');
  await expect(dialog.getByRole('button', { name: 'Delete' })).toBeDisabled();
  await dialog.getByRole('button', { name: 'Cancel' }).click();

  await choose('Acme', 'Rename');
  await dialog.getByLabel('Name').fill('Former');
  await page.keyboard.press('Enter');
  await choose('Former', 'Delete');
  await dialog.getByRole('button', { name: 'Delete' }).click();
  await expect(row('Former')).toHaveCount(0);

  await page.getByRole('searchbox', { name: 'Search by name or fingerprint' }).fill(bank.id.slice(-8).toLowerCase());
  await expect(row('Ours')).toHaveCount(0);
  await expect(row('Bank')).toBeVisible();

  const viewer = await openWindow('viewer');
  await viewer.goto('/keys');
  await viewer.getByRole('button', { name: 'Actions for Bank' }).click();
  await expect(viewer.getByRole('menuitem')).toHaveText(['Download public half']);
  await expect(viewer.getByRole('button', { name: 'Generate' })).toHaveCount(0);
});
