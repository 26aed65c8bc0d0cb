import { mkdir, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { runCommand, startServer } from '../support/server-process';
import { test as base, expect } from './fixtures';

/** The server is a backup that was made while `order.edi` waited for its turn. */
const test = base.extend({
  async server({ scratch }, use) {
    const [sendPath, dataDir] = [join(scratch, 'partner'), join(scratch, 'backup')];
    const original = await startServer();
    await original.api.post('/ports', { id: 'acme', type: 'folder', settings: { sendPath } });
    await original.api.upload('acme', 'order.edi', 'order');
    await original.command(['backup', dataDir]);
    await original.dispose();

    await mkdir(sendPath);
    const copy = await startServer({ dataDir });
    await copy.api.patch('/ports/acme', {});
    await use(copy);
    await copy.dispose();
  },
});

const bannerOn = (page) => page.getByRole('alert').filter({ hasText: 'This is a restored copy' });

test('an admin releases a restored copy from its banner', async ({ page, openWindow, scratch }) => {
  const operator = await openWindow('operator');
  await operator.goto('/files');
  await expect(bannerOn(operator)).toContainText('1 Unsent file may have been delivered');
  await expect(bannerOn(operator).getByRole('button')).toHaveCount(0);
  await expect(operator.getByText('Waits for an admin to release').filter({ visible: true })).toBeVisible();
  expect(await readdir(join(scratch, 'partner'))).toEqual([]);

  await page.goto('/');
  await bannerOn(page).getByRole('button', { name: 'Release…' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Release', exact: true }).click();
  await expect(bannerOn(operator)).toBeHidden();
  await expect.poll(() => readdir(join(scratch, 'partner'))).toEqual(['order.edi']);
});

test('the command line releases a restored copy', async ({ server, api }) => {
  const run = (...args) => runCommand([...args, '--url', server.url, '--token', api.token]);
  await server.logged(({ code }) => code === 'restore-not-released');
  expect(await run('send', 'acme')).toMatchObject({ status: 1, stderr: expect.stringContaining('restored copy') });
  expect(await run('release')).toMatchObject({ status: 0, stdout: 'Released. Files move again.\n' });
  await expect
    .poll(async () => (await api.get('/files')).items)
    .toMatchObject([{ status: 'success', possibleDuplicate: true }]);
});
