import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { startGnupg } from '../servers/gnupg';
import { startOpenSsh } from '../servers/openssh';
import { test as base, expect } from './fixtures';
import { expectAccessible, save, upload } from './port-pages';

const test = base.extend({
  async bank({ scratch: _ }, use) {
    const [ssh, gpg] = [await startOpenSsh(), startGnupg()];
    await use({ ssh, gpg });
    gpg.stop();
    await ssh.dispose();
  },
});

test('a bank with PGP, numbered names, triggers and an archive is set up in the console', async ({
  page,
  api,
  bank: { ssh, gpg },
}) => {
  const archive = join(ssh.root, 'archive');
  await mkdir(archive);
  const dialog = page.getByRole('dialog');
  const field = (label) => page.getByLabel(label, { exact: true });

  await page.goto('/keys');
  await page.getByRole('button', { name: 'Generate' }).click();
  await dialog.getByLabel('Name').fill('Acme Ltd');
  await dialog.getByLabel('Size').selectOption('2048');
  await dialog.getByRole('button', { name: 'Generate' }).click();
  await page.getByRole('button', { name: 'Actions for Acme Ltd' }).click();
  const downloading = page.waitForEvent('download');
  await page.getByRole('menuitem', { name: 'Download public half' }).click();
  gpg.importKey(await buffer(await (await downloading).createReadStream()));
  const [{ id: ours }] = (await api.get('/keys')).items;

  await page.goto('/ports');
  await page.getByRole('link', { name: 'New port' }).first().click();
  const { host, tcpPort, username, privateKey, sendPath, receivePath } = ssh.settings;
  await field('Port ID').fill('bank');
  const settings = {
    Host: host,
    'TCP port': `${tcpPort}`,
    Username: username,
    'Private key': privateKey,
    'Send folder': sendPath,
    'Receive folder': receivePath,
  };
  for (const [label, value] of Object.entries(settings)) await field(label).fill(value);
  await field('After receiving').selectOption('move');
  await field('Move to folder').fill(archive);
  for (const fold of await page.locator('summary', { hasText: 'Advanced' }).all()) await fold.click();
  await field('Trigger file to add').fill('{name}.done');
  await page.getByLabel('Settle time').fill('0');

  await expect(field('Encrypt to')).toBeHidden();
  await page.getByText('Keys and options').click();
  await page.getByRole('group', { name: 'PGP' }).getByRole('button', { name: 'Import' }).first().click();
  await dialog.getByLabel('Key or certificate').fill(gpg.publicKey);
  await dialog.getByRole('button', { name: 'Import' }).click();
  await expect(page.getByRole('button', { name: 'Remove First Bank' })).toBeVisible();
  await expect(field('Sign with').getByRole('option')).toHaveText(['Choose a key…', /^Acme Ltd/]);
  await field('Sign with').selectOption(ours);
  await field('Decrypt with').selectOption(ours);
  await field('Verify with').selectOption(gpg.id);
  await expectAccessible(page);
  expect((await api.get('/ports')).items).toEqual([]);
  await page.getByRole('button', { name: 'Test connection' }).click();
  await page.getByRole('button', { name: 'Trust this key' }).click();
  await expect(page.getByText('The connection works.')).toBeVisible();
  await page.getByRole('button', { name: 'Done' }).click();
  await page.getByRole('button', { name: 'Create port' }).click();
  await page.waitForURL('/ports/bank/settings');

  await page.getByRole('link', { name: 'Automation' }).click();
  await field('Name template').fill('PAY_{date:yyyyMMdd}_{seq:4}{ext}.pgp');
  await save(page);

  await page.getByRole('link', { name: 'Transactions' }).click();
  await upload(page, ['payments.xml']);
  await expect
    .poll(async () => (await readdir(sendPath)).sort())
    .toEqual([
      expect.stringMatching(/^PAY_\d{8}_0001\.xml\.pgp$/),
      expect.stringMatching(/^PAY_\d{8}_0001\.xml\.pgp\.done$/),
    ]);
  const [payment] = (await readdir(sendPath)).sort();
  expect(`${gpg.decrypt(await readFile(join(sendPath, payment)), ours)}`).toBe('payments.xml');

  await writeFile(join(receivePath, 'statement.xml.pgp'), gpg.encrypt('<balance/>', ours));
  await writeFile(join(receivePath, 'forged.xml.pgp'), gpg.run(['--encrypt', '--recipient', ours], '<balance/>'));
  await page.getByRole('button', { name: 'Download', exact: true }).click();
  await page.getByRole('button', { name: 'Take 2 files' }).click();
  await expect(page.getByRole('row').filter({ hasText: 'statement.xml' })).toContainText('Received');
  await expect(page.getByRole('row').filter({ hasText: 'forged.xml.pgp' })).toContainText('Error');
  expect((await api.get('/files?status=error')).items).toMatchObject([{ cause: { reason: 'pgp-unsigned' } }]);
  const [statement] = (await api.get('/files?status=received')).items;
  expect([statement.name, await api.get(`/files/${statement.id}/content`)]).toEqual(['statement.xml', '<balance/>']);
  await expect
    .poll(() => Promise.all([readdir(archive), readdir(receivePath)]))
    .toEqual([['statement.xml.pgp'], ['forged.xml.pgp']]);
});
