import { execFileSync } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { startHttpPartner } from '../servers/http-partner';
import { startSftpServer } from '../servers/sftp-server';
import { expect, test } from './fixtures';
import { expectAccessible, save } from './port-pages';

const unused = { host: '127.0.0.1', tcpPort: 1, username: 'old', password: 'old', sendPath: '/old' };

test('a pasted address fills the form, and the form is what is saved', async ({ page, api }) => {
  await api.post('/ports', { id: 'acme', type: 'ftp', settings: unused });
  await page.goto('/ports/acme/settings');
  const host = page.getByLabel('Host', { exact: true });
  await host.fill('ftps://new:12#34@localhost:2990/in');
  await expect(host).toBeFocused();
  const filled = {
    Host: 'localhost',
    'TCP port': '2990',
    Username: 'new',
    Password: '12#34',
    'Send folder': '/in',
    Encryption: 'implicit',
  };
  for (const [label, value] of Object.entries(filled))
    await expect(page.getByLabel(label, { exact: true })).toHaveValue(value);
  await expect(host).toHaveAccessibleDescription(/Filled in from the address: .*Username/);
  await page.getByLabel('TCP port').fill('2');
  await page.getByLabel('Encryption').selectOption('explicit');
  await save(page);
  expect((await api.get('/ports/acme')).settings).toMatchObject({
    host: 'localhost',
    tcpPort: 2,
    tls: 'explicit',
    username: 'new',
    sendPath: '/in',
  });

  await host.clear();
  await host.pressSequentially('ftp://typed:secret@127.0.0.1:3/out\n');
  await expect
    .poll(async () => (await api.get('/ports/acme')).settings)
    .toMatchObject({ tcpPort: 3, username: 'typed', sendPath: '/out' });
  await expect(page.getByText('Unsaved changes')).toBeHidden();
});

test('a conflict shows secrets and headers, and saving keeps the other’s header', async ({ page, api }) => {
  const partner = await startHttpPartner();
  const settings = { url: partner.url, auth: { type: 'bearer', token: 'old' }, headers: { 'X-Key': 'old' } };
  await api.post('/ports', { id: 'shop', type: 'http', settings });
  await page.goto('/ports/shop/settings');
  await page.getByLabel('Send URL').fill(`${partner.url}/v2`);
  await page.getByRole('button', { name: 'Add a header' }).click();
  await page.getByLabel('Header name').last().fill('X-Key');
  await page.getByLabel('Header value').last().fill('mine');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByText('X-Key is given twice.')).toBeVisible();

  await page.getByLabel('Header name').last().fill('X-Mine');
  await api.patch('/ports/shop', {
    settings: { auth: { token: 'new' }, headers: { 'X-Key': 'new', Accept: 'text/csv' } },
  });
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('row')).toHaveText([
    /Field/,
    /Token.*A new secret value/,
    /Header X-Key.*A new secret value/,
    /Header Accept.*text\/csv/,
  ]);
  await page.getByRole('button', { name: 'Save my changes' }).click();
  await expect(page.getByText('shop is saved.')).toBeVisible();
  await api.upload('shop', 'a.json', '{}');
  const headers = { authorization: 'Bearer new', 'x-key': 'new', accept: 'text/csv', 'x-mine': 'mine' };
  await expect.poll(() => partner.delivered).toMatchObject([{ path: '/v2', headers }]);
  await partner.stop();
});

test('a test that hangs blocks no save, and cancelling it hangs up', async ({ page, api }) => {
  const sftp = await startSftpServer();
  sftp.account.hangs = true;
  const partner = await startHttpPartner();
  let isCutOff = false;
  partner.script = (_, response) => {
    response.on('close', () => {
      isCutOff = true;
    });
    return 'hang';
  };
  await api.post('/ports', { id: 'acme', type: 'sftp', settings: sftp.settings });
  await page.goto('/ports/acme/settings');
  await page.getByRole('button', { name: 'Test connection' }).click();
  await expect.poll(sftp.connections).toBe(1);
  await page.getByLabel('Description').fill('Saved meanwhile');
  await save(page);
  await page.getByRole('button', { name: 'Cancel test' }).click();
  await expect(page.getByRole('button', { name: 'Test connection' })).toBeVisible();

  await api.post('/alert-channels', { type: 'webhook', url: partner.url });
  await page.goto('/settings/alerts');
  await page.getByRole('button', { name: 'Send test' }).click();
  await expect.poll(() => partner.requests).toHaveLength(1);
  await page.getByRole('button', { name: 'Actions' }).last().click();
  await page.getByRole('menuitem', { name: 'Turn off' }).click();
  await expect(page.getByText('Off', { exact: true })).toBeVisible();
  await page.getByRole('button', { name: 'Cancel test' }).click();
  await expect.poll(() => isCutOff).toBe(true);
  expect((await api.get('/alert-channels')).items).toMatchObject([{ lastFailure: null }]);
  await Promise.all([sftp.dispose(), partner.stop()]);
});

test('OAuth is entered in the form of a new port, which survives a look at another type', async ({
  page,
  api,
  openWindow,
}) => {
  const [partner, issuer] = [await startHttpPartner(), await startHttpPartner()];
  partner.authorization = 'Bearer issued';
  issuer.script = () => ({ status: 200, body: JSON.stringify({ access_token: 'issued', token_type: 'bearer' }) });
  await page.goto('/ports');
  await page.getByRole('link', { name: 'New port' }).click();
  await page.getByLabel('Host', { exact: true }).fill('localhost');
  await page.getByRole('radio', { name: 'HTTP' }).check();
  await page.getByLabel('Authentication').selectOption('oauth2');
  const typed = {
    'Port ID': 'shop',
    'Send URL': `${partner.url}/hooks/kXw-pLq_Zt-bNv/`,
    'Token URL': `${issuer.url}/token`,
    'Client ID': ' shop ',
    'Client secret': 's3cret',
    Scope: 'orders',
  };
  for (const [label, text] of Object.entries(typed)) await page.getByLabel(label, { exact: true }).fill(text);
  await page.getByRole('radio', { name: 'SFTP' }).check();
  await page.getByRole('radio', { name: 'HTTP' }).check();
  await page.getByRole('button', { name: 'Create port' }).click();
  await expect(page.getByRole('heading', { name: 'shop' })).toBeVisible();
  await api.upload('shop', 'a.json', '{}');
  await expect.poll(() => partner.delivered).toMatchObject([{ path: '/hooks/kXw-pLq_Zt-bNv/' }]);
  expect(issuer.requests[0].headers.authorization).toBe(`Basic ${btoa('shop:s3cret')}`);
  expect(String(issuer.requests[0].body)).toContain('scope=orders');

  const viewer = await openWindow('viewer');
  await viewer.goto('/ports/shop/settings');
  await expect(viewer.getByLabel('Send URL')).toHaveValue(partner.url);
  await Promise.all([partner.stop(), issuer.stop()]);
});

test('an encrypted PuTTY key is loaded from its file, and stays when the host changes', async ({
  page,
  api,
  scratch,
}) => {
  const [key, passphrase] = [join(scratch, 'key.ppk'), join(scratch, 'passphrase')];
  await writeFile(passphrase, 'open sesame');
  execFileSync('puttygen', [
    '-q',
    '-t',
    'ed25519',
    '--new-passphrase',
    passphrase,
    '--ppk-param',
    'passes=2',
    '-o',
    key,
  ]);
  const sftp = await startSftpServer();
  sftp.account.publicKey = String(execFileSync('puttygen', ['-L', key]));
  await api.post('/ports', {
    id: 'acme',
    type: 'sftp',
    settings: { ...sftp.settings, host: 'localhost', password: '' },
  });
  await page.goto('/ports/acme/settings');
  await page.locator('input[type=file]').setInputFiles(key);
  await expect(page.getByLabel('Private key')).toHaveValue(/^PuTTY-User-Key-File-3/);
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByLabel('Key passphrase')).toHaveAccessibleDescription(/This key is encrypted/);
  await page.getByLabel('Key passphrase').fill('open sesame');
  await save(page);
  await page.getByLabel('Host', { exact: true }).fill('127.0.0.1');
  await save(page);
  await page.getByRole('button', { name: 'Test connection' }).click();
  await expect(page.getByText('The connection works.')).toBeVisible();
  expect(sftp.logins).toContainEqual({ method: 'publickey', isAccepted: true });
  await sftp.dispose();
});

test('a doubtful time zone or pause is pointed out before the save', async ({ page, api }) => {
  await api.post('/ports', { id: 'acme', type: 'sftp', settings: unused });
  await page.goto('/ports/acme/automation');
  await page.getByRole('radio', { name: 'Scheduled Send' }).check();
  await page.getByLabel('Send schedule').selectOption('At set times');
  await expect(page.getByText(/^Next runs/)).toBeVisible();
  for (const zone of ['BST', '+08:00']) {
    await page.getByLabel('Time zone').fill(zone);
    await expect(page.getByText(/^Next runs/)).toBeHidden();
    await page.getByRole('button', { name: 'Save' }).click();
    await expect(page.getByLabel('Time zone')).toHaveAccessibleDescription(/such as Europe\/London/);
  }
  await page.getByLabel('First pause').fill('13');
  await expect(page.getByText(/every pause lasts 12 h/)).toBeVisible();
  await expectAccessible(page);
});
