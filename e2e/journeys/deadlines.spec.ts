import { mkdir, readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { runCommand } from '../support/server-process';
import { addPausedPorts } from './failing-port';
import { expect, test } from './fixtures';
import { expectAccessible, save } from './port-pages';

const attention = (page: Page) => page.getByRole('region', { name: 'Needs attention' });
const nextDeadline = (page: Page) => page.getByRole('region', { name: 'Next deadline' });

/** Daily, at about this many minutes from now. */
function dueIn(minutes: number) {
  const at = new Date(Date.now() + minutes * 60_000);
  return `${at.getUTCMinutes()} ${at.getUTCHours()} * * *`;
}

test('a deadline is set in plain words, and met by a file that a partner brings', async ({ page, api }) => {
  await api.post('/ports', { id: 'acme', type: 'inbox', settings: {} });
  await page.goto('/');
  await expect(page.getByText('All is well')).toBeVisible();

  await page.goto('/ports/acme/automation');
  await page.getByRole('button', { name: 'Add a deadline' }).click();
  const editor = page.getByRole('group', { name: 'Deadline 1' });
  await editor.getByLabel('Files that count').fill(' *.edi');
  await editor.getByLabel('In the time zone').fill('europe/berlin');
  await editor.getByLabel('Except on').pressSequentially('2099/12/25, 25.12.2099');
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await expect(editor.getByLabel('Deadline name')).toBeFocused();
  await expect(editor).toContainText('Enter dates as year, month and day');

  await editor.getByLabel('Deadline name').fill('morning orders');
  await editor.getByLabel('Except on').fill('2099/12/25');
  await expect(editor).toContainText(/At least 1 file matching \*\.edi received\..*06:00.*Monday through Friday/);
  await expect(editor.locator('time')).toHaveText([/06:00/, /06:00/, /06:00/]);
  await editor.getByLabel('Sat').click();
  await expectAccessible(page);
  await save(page);
  expect((await api.get('/ports/acme')).deadlines).toMatchObject([
    { cron: '0 6 * * 1,2,3,4,5,6', timeZone: 'Europe/Berlin', skipDates: ['2099-12-25'], mask: '*.edi' },
  ]);

  await expect(nextDeadline(page)).toContainText('0 of 1 file received');
  await api.upload('acme', 'order.edi', 'order');
  await expect(nextDeadline(page)).toContainText('Met');
  await nextDeadline(page).getByRole('button', { name: 'All due times' }).click();
  await expect(page.getByRole('dialog').getByRole('row', { name: /morning orders.*Met/ })).toBeVisible();
});

test('the dashboard puts an endangered deadline first, and an early run saves it', async ({
  page,
  api,
  scratch,
  server,
}) => {
  const sendPath = join(scratch, 'out');
  await addPausedPorts(api, ['north', 'south'], sendPath);
  await api.post('/ports', {
    id: 'line',
    type: 'folder',
    settings: { sendPath },
    automation: { retryIntervalSeconds: 1 },
    deadlines: [{ name: 'shift', direction: 'send', cron: dueIn(30) }],
  });
  await api.upload('line', 'parts.csv', 'parts');
  await page.goto('/');
  const rows = attention(page).getByRole('listitem');
  await expect(rows).toHaveText([/line.*At risk.*“shift” is due.*in 2\d min.*Paused/, /north/, /south/]);
  await rows.first().getByRole('button', { name: 'Acknowledge' }).click();
  await page.getByLabel('Note').fill('Called their desk');
  await page.getByLabel('Note').press('Enter');
  await expect(rows.first()).toContainText(/admin@example.com.*Called their desk/);
  await expectAccessible(page);

  const listed = () => runCommand(['deadlines', '--url', server.url], { env: { BREAKWATER_TOKEN: api.token } });
  expect(await listed()).toMatchObject({
    status: 2,
    stdout: expect.stringMatching(/line +shift +send .* at-risk +0 of 1/),
  });

  await rows.first().getByRole('link', { name: 'line' }).click();
  await expect(nextDeadline(page)).toContainText('this paused port is tried ahead of its time');
  await mkdir(sendPath);
  await expect(nextDeadline(page)).toContainText('Met');
  expect(await readdir(sendPath)).toEqual(['parts.csv']);
  expect((await listed()).status).toBe(0);
});

test('a partner’s ports are tested, held, exported and retried together', async ({ page, api, scratch }) => {
  const sendPath = join(scratch, 'out');
  await api.post('/ports', { id: 'other', type: 'folder', settings: { sendPath: scratch } });
  for (const id of ['north', 'south']) {
    await api.post('/ports', {
      id,
      type: 'folder',
      partner: 'Acme',
      settings: { sendPath },
      backoffPolicy: { threshold: 1 },
    });
    await api.upload(id, `${id}.csv`, id);
  }
  await page.goto('/ports');
  await expect(page.locator('tbody tr')).toHaveText([/Acme/, /south.*Paused/, /north.*Paused/, /No partner/, /other/]);
  const bar = page.getByRole('region', { name: 'Selected ports' });
  const press = (name: string) => bar.getByRole('button', { name }).click();
  await page.getByLabel('Select the ports on this page').click();
  await press('Test');
  await expect(page.getByRole('dialog').getByRole('status')).toHaveText('1 passed · 2 failed');
  await page.getByRole('button', { name: 'Done' }).click();

  await page.getByRole('combobox', { name: 'Partner' }).selectOption('Acme');
  await expect(bar).toBeHidden();
  await page.reload();
  await page.getByLabel('Select the ports of Acme').click();
  await expectAccessible(page);
  await press('Hold…');
  await page.getByLabel('Until').fill('2099-01-01T00:00');
  await page.getByLabel('Reason').fill('They move servers');
  await page.getByLabel('Reason').press('Enter');
  await expect(page.getByRole('row', { name: /On hold/ })).toHaveCount(2);
  await press('Lift holds');
  await expect(page.getByRole('row', { name: /On hold/ })).toHaveCount(0);

  const [download] = await Promise.all([page.waitForEvent('download'), press('Export selected')]);
  const { ports } = JSON.parse(await readFile(await download.path(), 'utf8'));
  expect(ports.map(({ id }) => id).sort()).toEqual(['north', 'south']);
  await mkdir(sendPath);
  await press('Retry');
  await expect.poll(async () => (await readdir(sendPath)).sort()).toEqual(['north.csv', 'south.csv']);
});
