import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { startHttpPartner } from '../servers/http-partner';
import { runCommand } from '../support/server-process';
import { expect, test } from './fixtures';
import { expectAccessible } from './port-pages';

/** As Excel saves “CSV” in western Europe, where byte 0x80 is the euro sign. */
const sheetOf = (...rows) =>
  Buffer.from(['Partners 2027;;', '', 'Kennung;Type;URL;Partner;Notes', ...rows].join('\r\n'), 'latin1');

test('a spreadsheet is decoded, mapped, corrected, imported on hold, tested and put to work', async ({ page, api }) => {
  const partner = await startHttpPartner();
  await page.goto('/ports');
  await page.getByRole('button', { name: 'Import' }).click();
  const dialog = page.getByRole('dialog');
  const download = page.waitForEvent('download');
  await dialog.getByRole('button', { name: 'Download a CSV template' }).click();
  expect(await readFile(await (await download).path(), 'utf8')).toMatch(/^\ufeffid,type,partner,/);

  async function choose(type) {
    const buffer = sheetOf(`shop;HTTP;${partner.url};M\xfcller \x80;call first`, `gone;${type};http://127.0.0.1:1/`);
    await page.locator('input[type=file]').setInputFiles({ name: 'partners.csv', mimeType: 'text/csv', buffer });
  }
  await choose('web');
  await expect(dialog.getByRole('alert')).toContainText('Row 4 is not text in the chosen encoding');
  await dialog.getByLabel('Encoding', { exact: true }).selectOption('windows-1252');
  await dialog.getByLabel('Kennung').selectOption('id');
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Leave the rest out' }).click();
  await expect(dialog.getByRole('listitem').first()).toHaveText(/Row 5 gone Invalid.*Choose one of/);

  // The corrected file is read as the first one was.
  await choose('http');
  await expect(dialog.getByText('2 new, 0 changed')).toBeVisible();
  await dialog.getByRole('button', { name: 'Import' }).click();
  await expect(dialog.getByText('2 new ports are on hold')).toBeVisible();
  expect(await api.get('/ports/shop')).toMatchObject({ partner: 'Müller €', status: { hold: {} } });

  await dialog.getByRole('button', { name: 'Test all' }).click();
  await expect(page.getByText('1 passed · 1 failed')).toBeVisible();
  await page.getByRole('button', { name: 'Done' }).click();
  await dialog.getByRole('button', { name: 'Lift the holds' }).click();
  await expect.poll(async () => (await api.get('/ports/shop')).status.hold).toBeNull();
  await partner.stop();
});

test('the command line prints a template, and imports in an encoding with mapped columns', async ({
  server,
  api,
  scratch,
}) => {
  const run = (...args) => runCommand([...args, '--url', server.url, '--token', api.token]);
  expect((await run('import-template')).stdout).toMatch(/^id,type,partner,/);
  const path = join(scratch, 'partners.csv');
  await writeFile(path, sheetOf('shop;HTTP;http://127.0.0.1:1/;M\xfcller \x80;call first'));
  expect((await run('import', path)).stderr).toContain('Row 4 is not text');
  const reading = ['import', path, '--encoding', 'windows-1252'];
  expect((await run(...reading)).stderr).toContain('Kennung, Notes');
  const { stdout } = await run(...reading, '--column', 'Kennung=id', '--column', 'Notes=', '--hold');
  expect(stdout).toMatch(/create +shop \(row 4\)\nImported/);
  expect(await api.get('/ports/shop')).toMatchObject({
    partner: 'Müller €',
    status: { hold: { reason: expect.any(String) } },
  });
});
