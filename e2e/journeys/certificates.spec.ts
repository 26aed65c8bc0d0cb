import { X509Certificate } from 'node:crypto';
import { certificates } from '../servers/certificates';
import { startHttpPartner } from '../servers/http-partner';
import { expect, test } from './fixtures';
import { expectAccessible, fact, save } from './port-pages';

test('Test connection offers a self-signed certificate, and says what it could not check', async ({ page, api }) => {
  const { selfSigned } = certificates();
  const partner = await startHttpPartner(selfSigned);
  partner.script = () => ({ status: 405 });
  const settings = { url: `${partner.url}/in`, auth: { type: 'bearer', token: 'wrong-token' } };

  for (const id of ['saved', 'edited']) {
    await api.post('/ports', { id, type: 'http', settings });
    await page.goto(`/ports/${id}/settings`);
    if (id === 'edited') await page.getByLabel('Description').fill('Orders');
    await page.getByRole('button', { name: 'Test connection' }).click();
    await expect(fact(page, 'SHA-256 fingerprint')).toHaveText(new X509Certificate(selfSigned.cert).fingerprint256);
    if (id === 'saved') await expectAccessible(page);
    await page.getByRole('button', { name: 'Trust this certificate' }).click();
    await expect(page.getByRole('listitem').filter({ hasText: 'Login' })).toContainText('not checked');
    await expect(page.getByText('405 Method Not Allowed')).toBeVisible();
    await page.getByRole('button', { name: 'Done' }).click();
    if (id === 'edited') await save(page);
    expect((await api.get(`/ports/${id}`)).settings.caCertificate).toBe(selfSigned.cert.trim());
  }
  await partner.stop();
});
