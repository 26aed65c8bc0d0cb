import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { startWebhookReceiver } from '../servers/webhook-receiver';
import { addPausedPorts } from './failing-port';
import { expect, test } from './fixtures';
import { expectAccessible, fact } from './port-pages';

const dialog = (page: Page) => page.getByRole('dialog');
const button = (page: Page, name: string) => dialog(page).getByRole('button', { name, exact: true });
const addManualPort = (api, sendPath: string) =>
  api.post('/ports', { id: 'acme', type: 'folder', settings: { sendPath }, automation: { send: 'off' } });

test('deleting a port names every file it destroys, keeps its proof, and closes its outage', async ({
  page,
  api,
  scratch,
}) => {
  const receiver = await startWebhookReceiver();
  await api.post('/alert-channels', { type: 'webhook', url: receiver.url });
  const [sendPath, receivePath] = [join(scratch, 'out'), join(scratch, 'in')];
  for (const path of [sendPath, receivePath]) await mkdir(path);
  for (const name of 'vwxyz') await writeFile(join(receivePath, name), name);
  const settings = { sendPath, receivePath, settleSeconds: 0 };
  await api.post('/ports', { id: 'acme', type: 'folder', settings, backoffPolicy: { threshold: 1 } });
  await api.upload('acme', 'invoice.csv', 'paid');
  await api.post('/ports/acme/receive');
  await expect.poll(() => readdir(sendPath)).toEqual(['invoice.csv']);
  await api.patch('/ports/acme', { settings: { sendPath: join(scratch, 'gone') } });
  await api.upload('acme', 'waiting.csv', 'x');

  await page.goto('/ports?state=paused');
  await page.getByRole('button', { name: 'Actions for acme' }).click();
  await page.getByRole('menuitem', { name: 'Delete' }).click();
  await expect(dialog(page)).toContainText(/6 files are deleted.*1 Unsent.*5 received.*1 file that was delivered/);
  await expectAccessible(page);
  await dialog(page).getByLabel('Discard these files').check();
  await api.upload('acme', 'just-in.csv', 'x');
  await expect(dialog(page)).toContainText('7 files are deleted');
  await expect(button(page, 'Delete port')).toBeDisabled();
  await dialog(page).getByLabel('Discard these files').check();
  await button(page, 'Delete port').click();
  await expect(page.getByText('acme is deleted.')).toBeVisible();

  await page.goto('/files?port=acme');
  await page.getByRole('link', { name: 'invoice.csv' }).click();
  await expect(fact(page, 'Port')).toHaveText('acme (deleted)');
  await expect(fact(page, 'Landed at')).toContainText(sendPath);
  await expect.poll(() => JSON.stringify(receiver.accepted)).toMatch(/backoff\.ended.*deleted/);
  receiver.stop();
});

test('lowering retention counts first, and can be undone', async ({ page, api, scratch }) => {
  await addManualPort(api, scratch);
  for (const name of ['a', 'b']) await api.upload('acme', name, name);
  await api.post('/ports/acme/send');
  await page.goto('/settings');
  const section = page.getByRole('region', { name: 'Retention' });
  await section.getByLabel('Keep file contents for').fill('1');
  await section.getByLabel('Keep records and logs for').fill('1');
  await section.getByRole('button', { name: 'Save' }).click();
  await expect(dialog(page)).toContainText(/contents of 2 files.*records of 2 files.*rows of the audit log/);
  await expectAccessible(page);
  expect((await api.get('/settings')).retention.contentDays).toBe(90);

  await button(page, 'Shorten retention').click();
  await expect(section).toContainText('contents are still kept for 90 days and records for 400');
  await section.getByRole('button', { name: 'Undo' }).click();
  await expect(section.getByLabel('Keep file contents for')).toHaveValue('90');
  await expect(section).not.toContainText('was shortened');
  await page.goto('/activity?log=audit');
  await expect(page.getByText('Keep file contents for 90 days → 1 day')).toBeVisible();
});

test('a bulk delete gives its count and filter, asks again after a change, and is audited by name', async ({
  page,
  api,
  scratch,
}) => {
  await addManualPort(api, scratch);
  await api.upload('acme', 'keep.csv', 'x');
  const files = await Promise.all(
    Array.from({ length: 60 }, (_, index) => api.upload('acme', `old-${index}.csv`, 'x')),
  );
  await page.goto('/ports/acme/transactions?search=old');
  await expect(page.getByRole('button', { name: 'Unsent 60' })).toBeVisible();
  await page.getByRole('checkbox', { name: 'Select every file shown' }).check();
  await page.getByRole('button', { name: 'Select every file that matches' }).click();
  await page.getByRole('checkbox', { name: 'Select old-40.csv' }).uncheck();
  await expect(page.getByText('59 selected: every match but 1')).toBeVisible();

  await page.getByRole('button', { name: 'Delete…' }).click();
  await expect(dialog(page)).toContainText(/Delete 59 files\?.*59 Unsent/);
  await expect(fact(dialog(page), 'Search')).toHaveText('old');
  await expect(fact(dialog(page), 'Except')).toHaveText('old-40.csv');
  await expectAccessible(page);
  await api.post('/ports/acme/send', { fileIds: [files[0].id] });
  await button(page, 'Delete').click();
  await expect(dialog(page)).toContainText(/58 Unsent.*1 delivered.*none was deleted/s);
  await button(page, 'Delete').click();
  await expect(page.getByText('59 files deleted.')).toBeVisible();
  expect((await api.get('/ports/acme/files')).items.map(({ name }) => name)).toEqual(['old-40.csv', 'keep.csv']);

  await page.goto('/activity?log=audit&search=old-59');
  await page.getByText('Names and IDs').click();
  await expect(page.getByText(`old-59.csv (${files[59].id})`)).toBeVisible();
});

test('sending two files of a paused port says that four follow, and can hold them', async ({ page, api, scratch }) => {
  const target = join(scratch, 'out');
  await addPausedPorts(api, ['acme'], target);
  for (const name of 'abcde') await api.upload('acme', name, name);
  await mkdir(target);
  await page.goto('/ports/acme/transactions');
  for (const name of 'ab') await page.getByRole('checkbox', { name: `Select ${name}`, exact: true }).check();
  await page.getByRole('button', { name: 'Send these' }).click();
  await expect(dialog(page)).toContainText('Send 2 files, and 4 more after them?');
  await expect(button(page, 'Send 6 files')).toBeVisible();
  await dialog(page).getByLabel('Hold the rest').check();
  await expectAccessible(page);
  await button(page, 'Send 2 files').click();

  await expect(page.getByText('2 files sent.')).toBeVisible();
  await expect(page.getByRole('row').filter({ hasText: 'On hold until' })).toHaveCount(4);
  expect((await readdir(target)).sort()).toEqual(['a', 'b']);
  await api.delete('/ports/acme/hold');
  await expect(page.getByRole('button', { name: 'Success 6' })).toBeVisible();
});

test('removing the samples asks about a file that the user queued there', async ({ page, api }) => {
  await page.goto('/');
  await page.getByRole('button', { name: 'Add sample ports' }).click();
  const remove = page.getByRole('button', { name: 'Remove sample ports' });
  await expect(remove).toBeVisible();
  await api.upload('sample-invoices', 'real.csv', 'x');
  await remove.click();
  await expect(dialog(page)).toContainText('1 file on sample-invoices is not from the samples');
  expect((await api.get('/ports')).items).toHaveLength(2);
  await button(page, 'Discard and remove').click();
  await expect(page.getByText('No ports yet')).toBeVisible();
});

test('Send asks first when the list shows only some of the files that would go', async ({ page, api, scratch }) => {
  await addManualPort(api, scratch);
  for (const name of ['order', 'invoice']) await api.upload('acme', name, name);
  await page.goto('/ports/acme/transactions?search=order');
  await page.getByRole('button', { name: 'Send', exact: true }).click();
  await expect(dialog(page)).toContainText('Send all 2 Unsent files?');
  expect(await readdir(scratch)).toEqual([]);
  await button(page, 'Send 2 files').click();
  await expect(page.getByText('2 files sent.')).toBeVisible();
});
