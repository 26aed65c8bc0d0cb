import { readFile } from 'node:fs/promises';
import { expect, test } from './fixtures';

// These zones are 25 hours apart, so the browser's day never overlaps the server's day of that date.
const browserZone = 'Pacific/Pago_Pago';
test.use({ timezoneId: browserZone, serverOptions: { env: { TZ: 'Pacific/Kiritimati' } } });

const inBrowserZone = (at: string, locale: string, options = {}) =>
  new Date(at).toLocaleString(locale, { timeZone: browserZone, ...options });

/** As the keys that fill a date box: month, day, year. */
const keysOf = (at: string) =>
  inBrowserZone(at, 'en-US', { month: '2-digit', day: '2-digit', year: 'numeric' }).replaceAll('/', '');

test('a typed day filters the page and its export in the browser’s zone, after a reload too', async ({
  page,
  api,
  scratch,
}) => {
  await api.post('/ports', {
    id: 'acme',
    type: 'folder',
    settings: { sendPath: scratch },
    automation: { send: 'off' },
  });
  for (const name of 'abcd') await api.upload('acme', name, name);
  await api.post('/ports/acme/send');
  const { items } = await api.get('/logs/transactions');
  const [first, last] = [items.at(-1).at, items[0].at];
  const rows = page.locator('tbody tr');

  await page.goto('/activity?log=transactions');
  await expect(rows).toHaveCount(4);
  for (const [label, at] of [
    ['From date', first],
    ['Until date', last],
  ]) {
    await page.getByLabel(label).pressSequentially(keysOf(at), { delay: 30 });
    await expect(page.getByLabel(label)).toHaveValue(inBrowserZone(at, 'sv').slice(0, 10));
  }
  await expect(page).toHaveURL(/from=2\d{3}-.*until=2\d{3}-/);
  await page.reload();
  await expect(rows).toHaveCount(4);
  await expect(rows.first()).toContainText(inBrowserZone(last, 'sv').slice(11));

  const download = page.waitForEvent('download');
  await page.getByRole('link', { name: 'Export CSV' }).click();
  const [heading, ...lines] = (await readFile(await (await download).path(), 'utf8')).trimEnd().split('\n');
  expect(heading).toContain(browserZone);
  expect(lines).toHaveLength(4);
  expect(lines[0]).toContain(inBrowserZone(last, 'sv'));

  await page.goto(`/ports/acme/transactions${new URL(page.url()).search}`);
  await expect(page.getByRole('button', { name: 'Success 4' })).toBeVisible();
  await page.getByLabel('Until date').pressSequentially('12262001', { delay: 30 });
  await expect(page.getByRole('button', { name: 'Success 0' })).toBeVisible();
  await page.getByRole('button', { name: 'Clear filters' }).click();
  await expect(page.getByLabel('Until date')).toHaveValue('');
});
