import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { startHttpPartner } from '../servers/http-partner';
import { addPausedPorts } from './failing-port';
import { expect, test } from './fixtures';
import { fact, indicator, suspensionDialog } from './port-pages';

// The header, the cards, the list of files, the dashboard and the metric say the same of a port.

const card = (page: Page, name: string) => page.getByRole('region', { name: `Automation Status · ${name}` });
const daily = { send: 'scheduled', sendSchedule: { everySeconds: 86_400 } };

/** Sends daily, and is in backoff. Its first file failed: a re-queue made that one due. */
async function addDailyPort(api, settings: object, names: string[], stepSeconds = 3600) {
  const type = 'url' in settings ? 'http' : 'folder';
  await api.post('/ports', {
    id: 'acme',
    type,
    settings,
    automation: daily,
    backoffPolicy: { threshold: 1, stepSeconds },
  });
  const files = [];
  for (const name of names) files.push(await api.upload('acme', name, name));
  for (const action of ['set-aside', 'requeue']) await api.post(`/files/${files[0].id}/${action}`);
  await expect.poll(async () => (await api.get('/ports/acme')).status.state).toBe('paused');
  return files;
}

test('after a refused receive login, sending says that it waits for the login', async ({ page, api }) => {
  const partner = await startHttpPartner();
  partner.authorization = 'Bearer new';
  await api.post('/ports', {
    id: 'shop',
    type: 'http',
    settings: { url: partner.url, receiveUrl: `${partner.url}/orders` },
    automation: { ...daily, receiveSchedule: { everySeconds: 1 } },
  });
  await api.upload('shop', 'a.csv', 'a');
  await page.goto('/ports/shop/automation');
  await expect(fact(card(page, 'Scheduled Send'), 'Next run')).toContainText('login');
  await partner.stop();
});

test('a hold over the end of a pause moves every time, and leaves the dashboard and the metric equal', async ({
  page,
  api,
  server,
  scratch,
}) => {
  await api.post('/ports', {
    id: 'acme',
    type: 'folder',
    settings: { receivePath: join(scratch, 'gone') },
    automation: { receiveSchedule: { everySeconds: 1 } },
    backoffPolicy: { threshold: 1 },
  });
  await page.goto('/ports/acme/automation');
  await expect(indicator(page)).toBeVisible();
  const [from, until] = [1800_000, 18_000_000].map((ms) => new Date(Date.now() + ms).toISOString());
  await api.put('/ports/acme/hold', { from, until, reason: 'Upgrade' });
  await indicator(page).click();
  for (const place of [suspensionDialog(page).getByRole('table'), page.locator('dt:text-is("Next run") + dd')])
    await expect(place.locator('time').first()).toHaveAttribute('datetime', until);
  await page.keyboard.press('Escape');
  await expect(indicator(page).locator('time').first()).toHaveAttribute('datetime', until);

  await page.goto('/');
  const listed = page.getByRole('region', { name: 'Ports in Backoff' }).getByRole('link', { name: 'acme' });
  const metrics = async () =>
    (await fetch(`${server.url}/metrics`, { headers: { authorization: `Bearer ${api.token}` } })).text();
  await expect(listed).toBeVisible();
  expect(await metrics()).toContain('breakwater_ports_in_backoff 1\n');
  await api.put('/ports/acme/hold', { until, reason: 'Upgrade' });
  await expect(listed).toBeHidden();
  expect(await metrics()).toContain('breakwater_ports_in_backoff 0\n');
});

test('a backoff whose files were deleted reads the same in the header and on the card', async ({
  page,
  api,
  scratch,
}) => {
  const [{ id }] = await addDailyPort(api, { sendPath: join(scratch, 'gone') }, ['a.csv'], 3);
  await api.delete(`/files/${id}`);
  await page.goto('/ports/acme/automation');
  await expect(indicator(page)).toContainText('no longer skipped');
  await expect(fact(card(page, 'Scheduled Send'), 'Status')).toHaveText(/^Paused.*No longer skipped$/);
});

test('a taken name and a marker wait at no cost, and deleting the file names its marker', async ({
  page,
  api,
  scratch,
}) => {
  await writeFile(join(scratch, 'pay.xml'), 'yesterday');
  await api.post('/ports', {
    id: 'bank',
    type: 'folder',
    settings: { sendPath: scratch },
    backoffPolicy: { threshold: 1 },
  });
  for (const name of ['pay.xml', 'pay.xml.done', 'order.csv']) await api.upload('bank', name, name);
  await page.goto('/ports/bank/transactions');
  await expect(page.locator('tbody tr')).toHaveText([
    /order.csv.*Success/,
    /pay.xml.done.*Behind pay.xml/,
    /pay.xml.*Waiting for the partner to collect/,
  ]);
  await expect(indicator(page)).toBeHidden();

  await page.getByRole('button', { name: 'Actions for pay.xml', exact: true }).click();
  await page.getByRole('menuitem', { name: 'Delete' }).click();
  await expect(page.getByRole('dialog')).toContainText(/marker would then be sent without its file.*pay.xml.done/);
  await page.keyboard.press('Escape');
  await page.getByRole('checkbox', { name: 'Select pay.xml', exact: true }).check();
  await page.getByRole('button', { name: 'Delete…' }).click();
  await expect(page.getByRole('dialog')).toContainText('pay.xml.done');
});

test('a hold whose start is half typed does not begin now, and Escape asks before it is dropped', async ({
  page,
  api,
  scratch,
}) => {
  await addPausedPorts(api, ['acme'], join(scratch, 'gone'));
  await page.goto('/ports/acme/settings');
  await page.getByRole('button', { name: 'Hold…' }).click();
  const dialog = page.getByRole('dialog');
  const year = new Date().getFullYear() + 1;
  await dialog.getByLabel('From').pressSequentially(`0301${year}`);
  await dialog.getByLabel('Until').fill(`${year}-03-02T06:00`);
  await dialog.getByLabel('Reason').fill('Upgrade');
  await dialog.getByRole('button', { name: 'Put on hold' }).click();
  await expect(dialog.getByLabel('From')).toBeFocused();
  const asked = page.waitForEvent('dialog').then((question) => question.dismiss());
  await dialog.getByLabel('Reason').press('Escape');
  await asked;
  await dialog.getByLabel('From').fill(`${year}-03-01T22:00`);
  await dialog.getByRole('button', { name: 'Put on hold' }).click();
  await expect(page.getByText(/^Hold planned from/)).toBeVisible();
});

test('Send now on a failing port leaves the files that are scheduled for later', async ({ page, api, scratch }) => {
  const sendPath = join(scratch, 'out');
  await addDailyPort(api, { sendPath }, ['due.csv', 'later.csv']);
  await page.goto('/ports/acme/transactions');
  await mkdir(sendPath);
  await page.getByRole('button', { name: 'Send now' }).click();
  await expect(page.getByText('1 file sent.')).toBeVisible();
  expect(await readdir(sendPath)).toEqual(['due.csv']);
});

test('setting a lone bad file aside leaves them too', async ({ page, api }) => {
  const partner = await startHttpPartner();
  partner.script = ({ name }) => (name === 'bad.csv' ? { status: 422 } : undefined);
  await addDailyPort(api, { url: partner.url }, ['bad.csv', 'later.csv']);
  await page.goto('/ports/acme/transactions');
  await page.getByRole('button', { name: 'Set aside and send the rest' }).click();
  await expect(indicator(page)).toBeHidden();
  await expect(page.getByRole('row', { name: 'later.csv' })).toContainText('Scheduled for');
  expect(partner.delivered).toEqual([]);
  await partner.stop();
});
