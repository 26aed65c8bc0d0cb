import type { Page } from '@playwright/test';
import { adminEmail, expect, password, test } from './fixtures';

async function logIn(page: Page, email: string, secret: string) {
  await expect(page.getByRole('button', { name: 'Log in' })).toBeEnabled();
  await page.getByLabel('Email').fill(email);
  await page.getByLabel('Password', { exact: true }).fill(secret);
  await page.keyboard.press('Enter');
}

async function chooseAction(page: Page, email: string, action: string) {
  await page.getByRole('button', { name: `Actions for ${email}` }).click();
  await page.getByRole('menuitem', { name: action }).click();
}

test('the one-time link makes the first admin, who can log out and in again', async ({ visitor: page, server }) => {
  await page.goto('/');
  await expect(page.getByRole('heading', { name: 'Finish setting up' })).toBeVisible();

  await page.goto(await server.setupLink());
  const passwordBox = page.getByLabel('Password', { exact: true });
  await page.getByLabel('Email').fill(' Clerk@Example.com ');
  await passwordBox.fill('short');
  await page.getByRole('button', { name: 'Create admin' }).click();
  await expect(passwordBox).toHaveAccessibleDescription(/Enter at least 8 characters/);
  await expect(passwordBox).toBeFocused();
  await passwordBox.fill(password);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { name: 'Dashboard' })).toBeVisible();
  const session = (await page.context().cookies()).find(({ name }) => name.startsWith('breakwater-session'));
  expect(session).toMatchObject({ httpOnly: true, sameSite: 'Lax' });
  expect(await page.content()).not.toContain(session.value);

  await page.getByRole('button', { name: 'Account' }).click();
  await page.getByRole('menuitem', { name: 'Log out' }).click();
  await expect(page).toHaveURL(/\/login$/);
  await page.goto(await server.setupLink());
  await expect(page).toHaveURL(/\/login$/);

  await page.goto('/activity?log=audit');
  await logIn(page, 'clerk@example.com', 'not the password');
  await expect(page.getByText('The email address or the password is wrong.')).toBeVisible();
  await expect(page.getByLabel('Email')).toHaveValue('clerk@example.com');
  await logIn(page, 'clerk@example.com', password);
  await expect(page).toHaveURL(/\/activity\?log=audit$/);
});

test('an admin adds, promotes, resets and removes a user', async ({ page, visitor }) => {
  const email = 'late@example.com';
  const dialog = page.getByRole('dialog');
  await page.goto('/settings/users');
  await expect(page.getByRole('row', { name: adminEmail })).toBeVisible();
  await page.getByRole('button', { name: 'Add user' }).click();
  await dialog.getByLabel('Email').fill(email);
  await dialog.getByLabel('Password', { exact: true }).fill(password);
  await dialog.getByLabel('Role').selectOption('Viewer');
  await dialog.getByRole('button', { name: 'Add user' }).click();
  await expect(page.getByRole('row', { name: email })).toContainText('Viewer');

  await visitor.goto('/settings');
  await logIn(visitor, email, password);
  await expect(visitor.getByLabel('Threshold')).toBeDisabled();
  await expect(visitor.getByRole('button', { name: 'Save' })).toHaveCount(0);
  await expect(visitor.getByRole('link', { name: 'Users' })).toHaveCount(0);
  await visitor.goto('/settings/users');
  await expect(visitor.getByText('For admins only')).toBeVisible();

  await chooseAction(page, email, 'Change role and access');
  await dialog.getByLabel('Role').selectOption('Admin');
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(visitor.getByRole('row', { name: adminEmail })).toBeVisible();
  await expect(page.getByRole('button', { name: `Actions for ${email}` })).toBeFocused();

  await chooseAction(page, email, 'Reset password');
  await dialog.getByLabel('New password').fill('another password');
  await page.keyboard.press('Enter');
  await logIn(visitor, email, 'another password');
  await expect(visitor.getByRole('row', { name: adminEmail })).toBeVisible();

  await chooseAction(page, email, 'Remove user');
  await dialog.getByRole('button', { name: 'Remove user' }).click();
  await expect(page.getByRole('row', { name: email })).toHaveCount(0);
  await expect(visitor).toHaveURL(/\/login/);
});

test('a token is shown once, works, and stops when it is revoked', async ({ page, context, request }) => {
  await context.grantPermissions(['clipboard-read']);
  const dialog = page.getByRole('dialog');
  await page.goto('/settings/tokens');
  await expect(page.getByRole('table')).toBeVisible();
  await page.getByRole('button', { name: 'Create token' }).click();
  await dialog.getByLabel('Name').fill('monitoring');
  await dialog.getByLabel('Expires').selectOption('In 30 days');
  await dialog.getByRole('button', { name: 'Create token' }).click();
  await dialog.getByRole('button', { name: 'Copy' }).click();
  const token = await page.evaluate(() => navigator.clipboard.readText());
  await expect(dialog.getByRole('code')).toHaveText(token);
  await dialog.getByRole('button', { name: 'Done' }).click();
  await expect(page.getByText(token)).toHaveCount(0);

  const status = async () =>
    (await request.get('/api/v1/ports', { headers: { authorization: `Bearer ${token}` } })).status();
  expect(await status()).toBe(200);
  await page.getByRole('row', { name: 'monitoring' }).getByRole('button', { name: 'Revoke' }).click();
  await dialog.getByRole('button', { name: 'Revoke' }).click();
  await expect(page.getByText('monitoring was revoked.')).toBeVisible();
  expect(await status()).toBe(401);
});

test('a new password keeps this browser logged in, and logs the others out', async ({ page, visitor }) => {
  await visitor.goto('/');
  await logIn(visitor, adminEmail, password);
  await expect(visitor.getByRole('heading', { name: 'Key Metrics' })).toBeVisible();

  await page.goto('/settings/account');
  const change = page.getByRole('button', { name: 'Change password' });
  await page.getByLabel('Current password').fill('not the password');
  await page.getByLabel('New password').fill('another password');
  await change.click();
  await expect(page.getByLabel('Current password')).toHaveAccessibleDescription('This is not your current password.');
  await page.getByLabel('Current password').fill(password);
  await change.click();
  await expect(page.getByText('Your password was changed.')).toBeVisible();
  await expect(visitor).toHaveURL(/\/login/);
  await page.getByRole('link', { name: 'Users' }).click();
  await expect(page.getByRole('row', { name: adminEmail })).toBeVisible();
});
