import { startSmtpServer } from '../servers/smtp';
import { callAction } from '../support/server-actions';
import { startServer } from '../support/server-process';
import { adminEmail, expect, logInAsNew, password, test } from './fixtures';
import { expectAccessible, save } from './port-pages';

test('saving a channel keeps another admin’s edit, and a test says whom it reached', async ({ page, api }) => {
  const smtp = await startSmtpServer();
  const { id } = await api.post('/alert-channels', { type: 'email', smtp: { ...smtp.settings, tcpPort: 1 } });
  await page.goto('/settings/alerts');
  await page.getByRole('button', { name: 'Actions for ops@example.com' }).click();
  await page.getByRole('menuitem', { name: 'Edit' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('SMTP server').fill(`smtp://127.0.0.1:${smtp.tcpPort}`);
  await expect(dialog.getByLabel('TCP port')).toHaveValue(String(smtp.tcpPort));
  const to = ['night@example.com', 'nobody@example.com'];
  await api.patch(`/alert-channels/${id}`, { timeZone: 'Asia/Shanghai', smtp: { ...smtp.settings, tcpPort: 1, to } });
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(dialog.getByRole('alert')).toContainText(/Asia\/Shanghai.*night@example.com/);
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(dialog).toBeHidden();
  expect((await api.get('/alert-channels')).items).toMatchObject([
    { name: 'night@example.com', timeZone: 'Asia/Shanghai', smtp: { to, tcpPort: smtp.tcpPort } },
  ]);
  await page.getByRole('button', { name: 'Send test' }).click();
  await expect(page.getByText('The test reached only some of the recipients.')).toBeVisible();
  await smtp.stop();
});

test('on a phone, removing a user lists their tokens, which go unless kept', async ({ page, api, server, request }) => {
  const emails = ['ann@example.com', `${'bartholomew'.repeat(5)}@example.com`];
  for (const email of emails) {
    await logInAsNew(request, server, 'admin', email);
    await callAction(request, server.url, 'createToken', { name: `of ${email}`, role: 'operator' });
  }
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto('/settings/users');
  for (const email of emails) {
    const menu = page.getByRole('button', { name: `Actions for ${email}` });
    await expect(menu).toBeInViewport({ ratio: 1 });
    await menu.click();
    await page.getByRole('menuitem', { name: 'Remove user' }).click();
    await expect(page.getByRole('dialog').getByRole('listitem')).toContainText([`of ${email}`]);
    if (email === emails[0]) await page.getByLabel('Keep these tokens').check();
    else await expectAccessible(page);
    await page.getByRole('button', { name: 'Remove user' }).click();
    await expect(page.getByText(`${email} was removed.`)).toBeVisible();
  }
  const names = (await api.get('/tokens')).items.map(({ name }) => name);
  expect(names.filter((name) => name.startsWith('of '))).toEqual(['of ann@example.com']);
});

test('an ended session says so, and the edits can be saved after a new login', async ({ page, api, scratch }) => {
  await api.post('/ports', { id: 'acme', type: 'folder', settings: { sendPath: scratch } });
  await page.goto('/ports/acme/settings');
  await page.getByLabel('Description').fill('Typed before');
  await api.post('/password-resets', { email: adminEmail, password });
  const banner = page.getByRole('alert').filter({ hasText: 'You are logged out' });
  await expect(banner).toBeVisible();
  await expect(page.getByText('Connection lost')).toBeHidden();

  const opening = page.context().waitForEvent('page');
  await banner.getByRole('link').click();
  const login = await opening;
  await login.getByText('Forgot your password?').click();
  await expect(login.getByRole('code')).toHaveText(/^npx breakwater /);
  await login.getByLabel('Email').fill(adminEmail);
  await login.getByLabel('Password', { exact: true }).fill(password);
  await login.getByRole('button', { name: 'Log in' }).click();
  await expect(login.getByRole('heading', { name: 'Dashboard' })).toBeVisible();
  await login.close();
  await expect(banner).toBeHidden();
  await save(page);
  expect((await api.get('/ports/acme')).description).toBe('Typed before');
});

test('a login to a second installation on the same host leaves the first one’s', async ({ page, context }) => {
  const other = await startServer();
  try {
    await logInAsNew(context.request, other, 'admin');
    for (const url of ['/ports', `${other.url}/ports`]) {
      await page.goto(url);
      await expect(page.getByRole('heading', { name: 'Ports', exact: true })).toBeVisible();
    }
  } finally {
    await other.dispose();
  }
});
