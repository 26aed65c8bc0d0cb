import { limits } from '@/lib/model/limits';
import { startHttpPartner } from '../servers/http-partner';
import { expect, test } from './fixtures';
import { expectAccessible, save } from './port-pages';

async function previewText(page, text) {
  await page.goto('/ports');
  await page.getByRole('button', { name: 'Import' }).click();
  const buffer = Buffer.from(text);
  await page.locator('input[type=file]').setInputFiles({ name: 'ports.json', mimeType: 'application/json', buffer });
  return page.getByRole('dialog');
}

const preview = (page, ports) => previewText(page, JSON.stringify({ ports }));

test('the one port in 211 with blanks comes first, is marked, and runs once they are filled', async ({ page, api }) => {
  const partner = await startHttpPartner();
  const plain = Array.from({ length: 210 }, (_, index) => ({
    id: `p${index}`,
    type: 'http',
    settings: { url: partner.url },
  }));
  const settings = {
    url: `${partner.url}/q/********/upload`,
    auth: { type: 'basic', username: 'key', password: '********' },
  };
  const dialog = await preview(page, [...plain, { id: 'shop', type: 'http', settings }]);
  await expect(dialog.getByRole('listitem').first()).toHaveText(/shop New.*fill in: Send URL and Password/);
  await dialog.getByRole('button', { name: 'Show more (11 left)' }).click();
  await expect(dialog.getByRole('listitem')).toHaveCount(211);
  await dialog.getByRole('button', { name: 'Import' }).click();
  await expect(page.getByText('211 ports imported.')).toBeVisible();

  await page.goto('/ports?state=incomplete');
  await expect(page.getByRole('row')).toHaveText([/Port/, /shop.*Needs settings/]);

  await api.upload('shop', 'a.json', '{}');
  await page.goto('/ports/shop/settings');
  await expect(page.getByText('This port does not run yet')).toBeVisible();
  await expect(page.getByLabel('Send URL')).toHaveAccessibleDescription(/The import left this blank/);
  await expectAccessible(page);
  await page.getByLabel('Send URL').fill(`${partner.url}/q/real/upload`);
  await page.getByRole('button', { name: 'None is needed' }).click();
  await save(page);
  await expect(page.getByText('This port does not run yet')).toBeHidden();
  await expect.poll(() => partner.requests).toMatchObject([{ path: '/q/real/upload' }]);
  await partner.stop();
});

test('a save after the preview stops the import, and is in the next preview', async ({ page, api }) => {
  const settings = { url: 'http://127.0.0.1:1/', headers: { Accept: 'text/csv', 'X-Key': 'old' } };
  await api.post('/ports', { id: 'shop', type: 'http', settings });
  const headers = { Accept: 'text/xml', 'X-Key': 'new' };
  const dialog = await preview(page, [{ id: 'shop', type: 'http', contact: '', settings: { headers } }]);
  await expect(dialog.getByRole('listitem')).toHaveText(
    /Header Accept.*text\/csv.*text\/xml.*Header X-Key.*A new secret value/,
  );
  await api.patch('/ports/shop', { contact: 'Desk' });
  await dialog.getByRole('button', { name: 'Import' }).click();
  await expect(dialog.getByRole('alert')).toContainText('Nothing was imported');
  await expect(dialog.getByRole('listitem')).toHaveText(/Partner contact.*Desk.*Not set/);
  expect((await api.get('/ports/shop')).contact).toBe('Desk');
  await dialog.getByRole('button', { name: 'Import' }).click();
  await expect(page.getByText('1 port imported.')).toBeVisible();
});

test.describe('with a heap of 512 MB', () => {
  test.use({ serverOptions: { nodeFlags: ['--max-old-space-size=512'] } });

  test('32 MiB that holds no ports is refused, by the API and by the page', async ({ page, api }) => {
    const filled = (unit: string) => unit.repeat((limits.importBodyBytes - 8) / unit.length);
    const emptyObjects = `[${filled('{},')}{}]`;
    for (const [text, code] of [
      [emptyObjects, 'import-too-many'],
      [filled('['), 'import-form'],
      [`[${filled('\n')}1 2]`, 'import-json'],
    ])
      expect((await api.send('POST', '/import/ports', text)).body.error.code).toBe(code);

    await expect(await previewText(page, emptyObjects)).toContainText('at most 20,000 ports');
  });
});
