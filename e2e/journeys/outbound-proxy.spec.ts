import { password, startConnectProxy } from '../servers/connect-proxy';
import { startHttpPartner } from '../servers/http-partner';
import { expect, test } from './fixtures';
import { expectAccessible, save } from './port-pages';

test('an admin sets the global proxy, a test names it, and a port goes round it', async ({ page, api }) => {
  const [proxy, partner] = [await startConnectProxy(), await startHttpPartner()];
  await api.post('/ports', { id: 'acme', type: 'http', settings: { url: partner.url } });
  await page.goto('/settings');
  const card = page.locator('#network');
  const address = card.getByLabel('Proxy address');
  await address.fill('ftp://proxy');
  await card.getByRole('button', { name: 'Save' }).click();
  await expect(address).toHaveAccessibleDescription(/Enter an address such as/);
  await address.fill(` office:${password}@${proxy.address}/`);
  await expect(card).toContainText('leave backoff and try at once');
  await card.getByRole('button', { name: 'Save' }).click();
  await expect(address).toHaveValue(`http://office:********@${proxy.address}`);
  await expectAccessible(page);

  await page.goto('/ports/acme/settings');
  await page.getByRole('button', { name: 'Test connection' }).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('Proxy passed');
  await proxy.stop();
  await dialog.getByRole('button', { name: 'Test again' }).click();
  await expect(dialog).toContainText(`The proxy ${proxy.address} cannot be reached.`);
  await dialog.getByRole('button', { name: 'Done' }).click();

  await expect(page.getByLabel('Proxy', { exact: true })).toBeHidden();
  await page.getByText('Advanced', { exact: true }).last().click();
  await page.getByLabel('Proxy', { exact: true }).fill('None');
  await save(page);
  await page.getByRole('button', { name: 'Test connection' }).click();
  await expect(dialog).toContainText('Connect passed');
  await partner.stop();
});
