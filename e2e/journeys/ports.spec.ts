import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { startHttpPartner } from '../servers/http-partner';
import { startSftpServer } from '../servers/sftp-server';
import { expect, test } from './fixtures';
import { expectAccessible, fact, save } from './port-pages';

const unused = { host: '127.0.0.1', tcpPort: 1, username: 'acme', password: 'hunter2', sendPath: '/in' };

test('a new SFTP port: errors beside their fields, a pasted URL, an unknown host key, a key pair', async ({
  page,
  api,
}) => {
  const sftp = await startSftpServer();
  await page.goto('/ports');
  await page.getByRole('link', { name: 'New port' }).click();
  await page.getByLabel('Port ID').fill('华东订单');
  await page.getByLabel('TCP port').fill('22a');
  await page.getByLabel('Password').fill(sftp.settings.password);
  await page.getByRole('button', { name: 'Create port' }).click();
  const host = page.getByLabel('Host', { exact: true });
  await expect(host).toHaveAccessibleDescription(/This is required/);
  await expect(host).toBeFocused();
  await expect(page.getByLabel('TCP port')).toHaveAccessibleDescription('Enter a whole number.');
  await expect(page.getByLabel('TCP port')).toHaveValue('22a');
  await expectAccessible(page);

  await page.getByLabel('TCP port').clear();
  await host.fill(` sftp://acme@127.0.0.1:${sftp.tcpPort}/in `);
  await page.getByRole('button', { name: 'Test connection' }).click();
  await expect(fact(page, 'The server offers')).toHaveText(sftp.settings.hostKeys[0]);
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Trust this key' }).click();
  await expect(page.getByText('The connection works.')).toBeVisible();
  await page.getByRole('button', { name: 'Done' }).click();
  await page.getByRole('button', { name: 'Create port' }).click();
  await expect(page.getByRole('heading', { name: '华东订单' })).toBeVisible();
  await expect(host).toHaveValue('127.0.0.1');
  await expect(page.getByLabel('Password')).toHaveValue('');

  await page.getByLabel('Description').fill('Orders');
  await page.getByRole('button', { name: 'Generate a key pair' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Generate a key pair' }).click();
  sftp.account.publicKey = await page.getByText(/^ssh-ed25519 /).innerText();
  await page.getByRole('button', { name: 'Remove', exact: true }).first().click();
  await save(page);
  expect(await api.get('/ports/华东订单')).toMatchObject({ description: 'Orders', secretsSet: ['privateKey'] });
  expect(await api.post('/ports/华东订单/test')).toMatchObject({ ok: true });
  await sftp.dispose();
});

test('an HTTP port keeps its secrets through other edits, and asks for them when its URL moves', async ({
  page,
  api,
}) => {
  const partner = await startHttpPartner();
  await api.post('/ports', { id: 'shop', type: 'http', settings: { url: partner.url, headers: { 'X-Key': 'k-1' } } });
  await page.goto('/ports/shop/settings');
  await page.getByLabel('Authentication').selectOption('Bearer token');
  await page.getByLabel('Token').fill('t-1');
  await page.getByRole('button', { name: 'Add a header' }).click();
  await page.getByLabel('Header name').last().fill('X-Shop');
  await page.getByLabel('Header value').last().fill('north');
  await save(page);
  await api.upload('shop', 'a.json', '{}');
  const headers = { authorization: 'Bearer t-1', 'x-key': 'k-1', 'x-shop': 'north' };
  await expect.poll(() => partner.delivered).toMatchObject([{ headers }]);

  await page.getByLabel('Send URL').fill('http://localhost:1/');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByLabel('Token')).toHaveAccessibleDescription(/Enter this again/);
  await partner.stop();
});

test('edits survive another’s save, leaving asks first, and the conflict loses neither’s work', async ({
  page,
  api,
}) => {
  await api.post('/ports', { id: 'acme', type: 'sftp', settings: unused });
  await page.goto('/ports/acme/settings');
  await page.getByLabel('Send folder').fill('/mine');
  await api.patch('/ports/acme', { contact: 'Desk', settings: { sendPath: '/theirs' } });
  await expect(page.getByLabel('Partner contact')).toHaveValue('Desk');
  await expect(page.getByLabel('Send folder')).toHaveValue('/mine');

  const asked = page.waitForEvent('dialog').then((question) => question.dismiss());
  await page.getByRole('link', { name: 'Automation' }).click();
  await asked;
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('row', { name: 'Send folder' }).getByRole('cell')).toHaveText([
    'Send folder',
    '/theirs',
    '/mine',
  ]);
  expect((await api.get('/ports/acme')).settings.sendPath).toBe('/theirs');
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Save my changes' }).click();
  await expect(page.getByText('acme is saved.')).toBeVisible();
  expect(await api.get('/ports/acme')).toMatchObject({ contact: 'Desk', settings: { sendPath: '/mine' } });
});

test('schedules read in plain words, and files already at the source can be skipped', async ({
  page,
  api,
  scratch,
}) => {
  await writeFile(join(scratch, 'old.csv'), 'old');
  await api.post('/ports', { id: 'acme', type: 'sftp', settings: unused, automation: { send: 'off' } });
  const settings = { sendPath: join(scratch, 'sent'), receivePath: scratch, settleSeconds: 0 };
  await api.post('/ports', { id: 'drop', type: 'folder', settings });
  await page.goto('/ports/drop/automation');
  await page.getByRole('button', { name: 'Skip existing files' }).click();
  await expect(page.getByRole('dialog')).toContainText('1 file is already at the source');
  await page.getByRole('button', { name: 'Skip them' }).click();
  await expect(page.getByText('1 file skipped.')).toBeVisible();

  await page.getByRole('radio', { name: 'Scheduled Send' }).check();
  await page.getByLabel('Send schedule').selectOption('At set times');
  await page.getByLabel('Cron expression').fill('61 2 * * *');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByLabel('Cron expression')).toHaveAccessibleDescription(/Enter a cron pattern/);
  await page.getByLabel('Cron expression').fill('30 9 * * 1-5');
  await page.getByLabel('Time zone').fill('Asia/Shanghai');
  await expect(page.getByText('Next runs')).toContainText('01:30');
  await page.getByRole('switch', { name: 'Look for new files' }).click();
  await page.getByLabel('Forward to').fill('acme');
  await page.getByLabel('First pause').fill('2');
  await page.getByLabel('Resume early').selectOption('On');
  await save(page);

  const cards = page.getByRole('region', { name: 'Automation Status' });
  await expect(cards).toContainText(['At 09:30, Monday through Friday (Asia/Shanghai)', 'Receive · Every 5 min']);
  expect(await api.get('/ports/drop')).toMatchObject({
    automation: { forwardTo: 'acme', receiveSchedule: { everySeconds: 300 } },
    backoffPolicy: { stepSeconds: 7200, resumeEarly: true },
  });
  await expectAccessible(page);
});

test('the list is searched from the URL, and a port is duplicated and deleted', async ({ page, api, scratch }) => {
  await api.post('/ports', { id: 'archive', type: 'folder', settings: { sendPath: scratch } });
  await api.post('/ports', { id: 'acme', type: 'sftp', settings: unused, automation: { send: 'off' } });
  await api.upload('acme', 'order.edi', 'UNB');
  await page.goto('/ports');
  await page.getByRole('searchbox').fill('ACM');
  await expect(page).toHaveURL(/search=ACM/);
  await page.reload();
  await expect(page.getByRole('row')).toContainText(['Port', 'acme']);
  await expect(page.getByRole('row')).toHaveCount(2);
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Actions for acme' }).click();
  await page.getByRole('menuitem', { name: 'Duplicate' }).click();
  await page.getByRole('button', { name: 'Duplicate' }).click();
  await expect(page.getByRole('heading', { name: 'acme-2', exact: true })).toBeVisible();

  await page.goto('/ports/acme');
  await page.getByRole('button', { name: 'Actions for acme' }).click();
  await page.getByRole('menuitem', { name: 'Delete' }).click();
  await expect(page.getByRole('button', { name: 'Delete port' })).toBeDisabled();
  await page.getByRole('checkbox', { name: 'Discard these files' }).check();
  await page.getByRole('button', { name: 'Delete port' }).click();
  await expect(page.getByRole('row')).toHaveCount(3);
  await page.goto('/ports/acme/settings');
  await expect(page.getByText('There is no port acme')).toBeVisible();
});

test('an export that was edited and saved on Windows is previewed and imported', async ({ page, api }) => {
  await api.post('/ports', { id: 'acme', type: 'sftp', settings: unused });
  await page.goto('/ports');
  const downloading = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export' }).click();
  const exported = await readFile(await (await downloading).path(), 'utf8');
  expect(exported).not.toContain(unused.password);

  const [acme] = JSON.parse(exported).ports;
  const choose = (ports, encoding) => {
    const text = `\uFEFF${JSON.stringify({ ports }, null, 2).replaceAll('\n', '\r\n')}`;
    const file = { name: 'ports.json', mimeType: 'application/json', buffer: Buffer.from(text, encoding) };
    return page.locator('input[type=file]').setInputFiles(file);
  };
  await page.getByRole('button', { name: 'Import' }).click();
  const dialog = page.getByRole('dialog');
  await choose([{ ...acme, automation: { maxAttempts: -1 } }], 'utf8');
  await expect(dialog.getByRole('listitem')).toContainText('Attempts per file Enter 0 or more.');
  await expect(dialog.getByRole('button', { name: 'Import' })).toBeDisabled();

  await choose(
    [
      { ...acme, description: '订单' },
      { ...acme, id: 'beta' },
    ],
    'utf16le',
  );
  await expect(dialog.getByRole('listitem')).toContainText(['beta New', /acme Changed.*Description Not set\s+订单/]);
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Import' }).click();
  await expect(dialog).toContainText('2 ports imported.');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('row', { name: 'beta' })).toBeVisible();
  expect(await api.get('/ports/acme')).toMatchObject({ description: '订单', secretsSet: ['password'] });
});

test('an operator cannot move a local folder, and a viewer can change nothing', async ({
  openWindow,
  api,
  scratch,
}) => {
  await api.post('/ports', { id: 'archive', type: 'folder', settings: { sendPath: scratch } });
  await api.upload('archive', 'a.csv', 'a');
  const operator = await openWindow('operator');
  await operator.goto('/ports/archive/settings');
  await expect(operator.getByLabel('Send folder')).toBeDisabled();
  await operator.getByLabel('Description').fill('Kept for audits');
  await save(operator);

  const viewer = await openWindow('viewer');
  await viewer.goto('/ports/archive/settings');
  await expect(viewer.getByLabel('Description')).toHaveValue('Kept for audits');
  await expect(viewer.getByLabel('Description')).toBeDisabled();
  await expect(viewer.getByRole('main').getByRole('button')).toHaveCount(0);
  await viewer.getByRole('link', { name: 'Transactions' }).click();
  await expect(viewer.getByRole('row', { name: 'a.csv' })).toBeVisible();
  await expect(viewer.getByRole('button', { name: /Upload|Send|Actions/ })).toHaveCount(0);
});
