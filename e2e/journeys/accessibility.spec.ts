import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { addPausedPorts } from './failing-port';
import { expect, password, test } from './fixtures';
import { expectAccessible, indicator, save, suspensionDialog } from './port-pages';

const phone = { width: 375, height: 740 };

async function check(page: Page, path: string) {
  await test.step(path, async () => {
    await page.goto(path);
    await expect(page.getByRole('heading', { level: 1 })).toBeAttached();
    await expect(page.locator('[aria-busy=true]')).toHaveCount(0);
    await expectAccessible(page);
  });
}

const pathsBySubject = {
  'the dashboard and the logs': ['/', '/activity', '/activity?log=transactions', '/activity?log=audit', '/nowhere'],
  'the reports': ['/reports', '/reports?portId=acme'],
  'the settings': ['', '/alerts', '/users', '/sso', '/tokens', '/instances', '/account', '/api'].map(
    (tab) => `/settings${tab}`,
  ),
  'ports and files': [
    '/ports',
    '/flow',
    ...['transactions', 'automation', 'settings', 'history'].map((tab) => `/ports/acme/${tab}`),
    '/keys',
    '/files',
    '/files/FILE',
  ],
};

for (const [subject, paths] of Object.entries(pathsBySubject)) {
  test(`axe finds nothing on ${subject}`, async ({ page, api, scratch }) => {
    test.slow();
    const [file] = await addPausedPorts(api, ['acme'], join(scratch, 'out'));
    for (const path of paths) {
      await page.setViewportSize({ width: 1360, height: 900 });
      await check(page, path.replace('FILE', file.id));
      await page.setViewportSize(phone);
      await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth), path).toBe(phone.width);
    }
  });
}

test('axe finds nothing on a toast', async ({ page, api, scratch }) => {
  await api.post('/ports', { id: 'acme', type: 'folder', settings: { sendPath: scratch } });
  await check(page, '/ports/acme/automation');
  await save(page);
  await page.getByText('acme is saved.').hover();
  await expectAccessible(page, { withToasts: true });
  await expect(page.getByText('acme is saved.')).toBeVisible();
});

test('axe finds nothing before the login', async ({ visitor, server }) => {
  await check(visitor, await server.setupLink());
  await server.api.post('/users', { email: 'clerk@example.com', role: 'admin', password });
  await check(visitor, '/login');
});

test('on a phone, axe finds nothing on the dashboard or in the dialogs', async ({ page, api, scratch }) => {
  await addPausedPorts(api, ['acme'], join(scratch, 'out'));
  await page.setViewportSize(phone);
  await check(page, '/');

  await indicator(page).first().press('Enter');
  await expect(suspensionDialog(page)).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await expect(indicator(page).first()).toBeFocused();

  await page.getByRole('button', { name: 'Search' }).click();
  await expect(page.getByRole('option', { name: 'acme.csv' })).toBeVisible();
  await expectAccessible(page);

  await page.goto('/settings/alerts');
  await expect(page.getByText('Nobody is alerted yet')).toBeVisible();
  await page.getByRole('button', { name: 'Add channel' }).click();
  await page.getByLabel('Recipients').press('Enter');
  await expect(page.getByLabel('Recipients')).toHaveAttribute('aria-invalid', 'true');
  await expectAccessible(page);
});
