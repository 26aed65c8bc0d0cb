import { openIdClient, startOpenIdProvider } from '../servers/openid-provider';
import { callAction } from '../support/server-actions';
import { adminEmail, expect, password, test } from './fixtures';
import { expectAccessible } from './port-pages';

const accounts = {
  admin: { email: adminEmail, email_verified: true, groups: ['it'] },
  ann: { email: 'ann@example.com', email_verified: true, groups: ['logistics'] },
  bob: { email: 'bob@example.com', email_verified: true, groups: ['sales'] },
};

async function signIn(page, account) {
  await page.getByRole('link', { name: 'Log in with single sign-on' }).click();
  await page.getByLabel('Account').fill(account);
  await page.getByRole('button', { name: 'Sign in' }).click();
}

async function logIn(page, email) {
  await expect(page.getByRole('button', { name: 'Log in' })).toBeEnabled();
  await page.getByLabel('Email').fill(email);
  await page.getByLabel('Password', { exact: true }).fill(password);
  await page.keyboard.press('Enter');
}

test('single sign-on is set up, replaces passwords, and the command line brings them back', async ({
  page,
  server,
  openWindow,
}) => {
  test.slow();
  const redirectUri = `${server.url}/api/sso/callback`;
  const provider = await startOpenIdProvider({ redirectUri, accounts });
  const save = page.getByRole('button', { name: 'Save' });
  const passwords = page.getByLabel('Allow passwords too');
  await page.goto('/settings/sso');
  await expect(page.getByText(redirectUri)).toBeVisible();
  await page.getByLabel('Issuer URL').fill(`${provider.issuer}/.well-known/openid-configuration`);
  await page.getByLabel('Client ID').fill(openIdClient.clientId);
  await page.getByLabel('Client secret').fill(openIdClient.clientSecret);
  await page.getByLabel('Value of the claim').fill('it');
  await page.getByRole('button', { name: 'Add rule' }).click();
  const rule = page.getByRole('group', { name: 'Rule 2' });
  await rule.getByLabel('Value of the claim').fill('logistics');
  await rule.getByLabel('Access').selectOption('some');
  await rule.getByLabel('Partners', { exact: true }).fill('Acme');
  await passwords.click();
  await save.click();
  await expect(passwords).toHaveAccessibleDescription(/Passwords stay on until/);
  await passwords.click();
  await save.click();
  await expect(page.getByLabel('Issuer URL')).toHaveValue(provider.issuer);
  await expectAccessible(page);

  const [ann, bob, admin] = [await openWindow(null), await openWindow(null), await openWindow(null)];
  await ann.goto('/activity?log=audit');
  await signIn(ann, 'ann');
  await expect(ann).toHaveURL('/activity?log=audit');
  await expect(ann.getByRole('button', { name: 'Account' })).toContainText('Viewer · some ports');
  await bob.goto('/');
  await signIn(bob, 'bob');
  await expect(bob.getByText('Your account has no role')).toBeVisible();
  await expectAccessible(bob);
  await admin.goto('/login?next=//other.invalid');
  await signIn(admin, 'admin');
  await expect(admin).toHaveURL('/');

  await passwords.click();
  await save.click();
  await expect(async () => {
    await bob.goto('/login');
    await expect(bob.getByLabel('Email')).toHaveCount(0, { timeout: 500 });
  }).toPass();

  provider.close();
  expect((await server.command(['user', 'allow-passwords'])).status).toBe(0);
  await bob.goto('/activity?log=audit');
  await logIn(bob, adminEmail);
  await expect(bob.getByRole('row', { name: 'bob@example.com' })).toContainText(
    'no rule fits the claim’s values (sales)',
  );
  await expect(bob.getByText('Allow passwords too (Off → On)')).toBeVisible();
});

test('guesses from the same address lock out a new browser, and not one that has logged in', async ({
  page,
  visitor,
  server,
  request,
}) => {
  await page.goto('/');
  await page.getByRole('button', { name: 'Account' }).click();
  await page.getByRole('menuitem', { name: 'Log out' }).click();
  await expect(page).toHaveURL('/login');
  await visitor.goto('/login');
  const guess = () => callAction(request, server.url, 'logIn', { email: adminEmail, password: 'wrong' });
  await Promise.all(Array.from({ length: 8 }, guess));

  await logIn(visitor, adminEmail);
  await expect(visitor.getByText('Too many wrong passwords')).toBeVisible();
  await logIn(page, adminEmail);
  await expect(page.getByRole('heading', { name: 'Dashboard' })).toBeVisible();
  await page.goto('/activity?log=audit');
  await expect(page.getByRole('row', { name: 'failed logins' })).toContainText(`5 failed logins as ${adminEmail}`);
});
