import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from './fixtures';
import { expectAccessible } from './port-pages';

async function switchReceivingOn(page, api, scratch) {
  for (const name of ['old-1.csv', 'old-2.csv', 'notes.txt']) await writeFile(join(scratch, name), name);
  const settings = { receivePath: scratch, fileMask: '*.csv', settleSeconds: 0 };
  await api.post('/ports', { id: 'drop', type: 'folder', settings });
  await page.goto('/ports/drop/automation');
  await page.getByRole('switch', { name: 'Look for new files' }).click();
}

for (const [answer, taken] of [
  ['Skip them', ['new.csv']],
  ['Take 2 files', ['new.csv', 'old-1.csv', 'old-2.csv']],
]) {
  test(`switching receiving on counts what is there: ${answer}`, async ({ page, api, scratch }) => {
    await switchReceivingOn(page, api, scratch);
    await page.getByRole('button', { name: 'Save' }).click();
    const dialog = page.getByRole('dialog', { name: '2 files are already at the source' });
    await expect(dialog).toContainText('The total is 18');
    expect((await api.get('/ports/drop')).automation.receiveSchedule).toBeNull();
    await dialog.getByRole('button', { name: answer }).click();
    await expect(page.getByText('drop is saved.')).toBeVisible();
    await writeFile(join(scratch, 'new.csv'), 'new');
    await api.post('/ports/drop/receive');
    expect((await api.get('/ports/drop/files')).items.map(({ name }) => name).sort()).toEqual(taken);
    expect(await api.post('/ports/drop/count-source')).toMatchObject({ files: { count: 0 } });
  });
}

test('a source that cannot be listed is said to be so, and cancelling keeps the edit', async ({
  page,
  api,
  scratch,
}) => {
  await switchReceivingOn(page, api, scratch);
  await rm(scratch, { recursive: true });
  await page.getByRole('button', { name: 'Save' }).click();
  const dialog = page.getByRole('dialog', { name: 'could not be counted' });
  await expect(dialog.getByRole('alert')).toContainText(scratch);
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByText('Unsaved changes')).toBeVisible();
  expect(await api.get('/ports/drop')).toMatchObject({ revision: 1, status: { receive: { failures: 0 } } });
});

test('the first Receive by hand asks too, and the next does not', async ({ page, api, scratch }) => {
  await writeFile(join(scratch, 'old.csv'), 'old');
  await api.post('/ports', { id: 'drop', type: 'folder', settings: { receivePath: scratch, settleSeconds: 0 } });
  await page.goto('/ports/drop/transactions');
  const receive = page.getByRole('button', { name: 'Receive', exact: true });
  await receive.click();
  await expect(page.getByRole('dialog')).toContainText('1 file is already at the source');
  expect((await api.get('/ports/drop/files')).items).toEqual([]);
  await page.getByRole('button', { name: 'Take 1 file' }).click();
  await expect(page.getByText('1 file received.')).toBeVisible();

  await writeFile(join(scratch, 'new.csv'), 'new');
  await page.reload();
  await receive.click();
  await expect(page.getByRole('link', { name: 'new.csv' })).toBeVisible();
});
