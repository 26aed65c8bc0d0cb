import { X509Certificate } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { encrypted, party, payload, signed, verify } from '../servers/as2-openssl';
import { startAs2Partner } from '../servers/as2-partner';
import { expect, test } from './fixtures';
import { expectAccessible } from './port-pages';

test('an AS2 partner is set up from the sheet, and a file waits for its receipt and then has its proof', async ({
  page,
  api,
  server,
}) => {
  test.slow();
  const [us, them] = [party('us'), party('them')];
  const partner = await startAs2Partner(them, us);
  const download = async (control) => {
    const [saved] = await Promise.all([page.waitForEvent('download'), control.click()]);
    return readFile(await saved.path());
  };
  try {
    const own = await api.post('/keys', { name: 'Our certificate', text: us.cert + us.key });
    const theirs = await api.post('/keys', { name: 'Acme', text: them.cert });
    await page.goto('/ports');
    await page.getByRole('link', { name: 'New port' }).first().click();
    await page.getByLabel('Port ID').fill('acme');
    await page.getByRole('radio', { name: /^AS2/ }).check();
    await page.getByLabel('Our AS2 name').fill(' US ');
    await page.getByLabel('Partner’s AS2 name').fill('THEM');
    await page.getByLabel('Send URL').fill(partner.url);
    await page.getByLabel('Receipt (MDN) to ask for').selectOption('async');
    await page.getByRole('button', { name: 'Create port' }).click();
    await expect(page.getByText('Signing and decrypting need a certificate of our own.')).toBeVisible();
    await page.getByLabel('Our certificates').selectOption(own.id);
    await page.getByLabel('Partner’s certificates').selectOption(theirs.id);
    await page.getByRole('button', { name: 'Create port' }).click();
    const sheet = page.getByRole('region', { name: 'For your partner' });
    await expect(sheet).toContainText(`${server.url}/as2`);
    expect(`${await download(sheet.getByRole('button', { name: 'Download the sheet' }))}`).toContain(us.cert.trim());
    const der = await download(sheet.getByRole('button', { name: 'Certificate (.cer)' }));
    expect(der).toEqual(new X509Certificate(us.cert).raw);
    await expectAccessible(page);

    const { id } = await api.upload('acme', 'invoice.edi', 'ISA*00*');
    await page.goto(`/files/${id}`);
    await expect(page.getByText('Waiting for the partner’s receipt')).toBeVisible();
    await partner.post(`${server.url}/as2`, partner.mdnFor(partner.messages[0]));
    await expect(
      page.getByText('The partner confirmed with its signature that it got exactly this file.'),
    ).toBeVisible();
    const proof = await download(page.getByRole('link', { name: 'Download the proof' }));
    expect(`${verify(proof, them)}`).toContain(partner.messages[0].mic);
    await expectAccessible(page);

    await partner.post(`${server.url}/as2`, encrypted(signed(payload('ISA*01*'), them), us));
    await page.goto('/ports/acme/transactions');
    await page.getByRole('link', { name: 'order.edi' }).click();
    await expect(page.getByRole('region', { name: 'AS2 receipt' })).toContainText('Signed · Encrypted');
  } finally {
    await partner.http.stop();
  }
});
