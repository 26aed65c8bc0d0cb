import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fakeClock } from '@/e2e/support/fake-clock';
import { testApp } from '@/e2e/support/test-app';
import { freshLocation, postgresUrl } from '@/e2e/support/test-store';
import { actorOfSession } from '@/lib/auth/sessions';
import { pendingSetupCode } from '@/lib/auth/setup-code';

const email = 'clerk@example.com';
const password = 'correct horse';

async function withUser(options = {}) {
  const clock = fakeClock();
  const app = await testApp({ clock, ...options });
  await app.call('addUser', { email, password, role: 'admin' });
  return { ...app, clock };
}

async function logIn({ operations }, address, input = {}) {
  const caller = { actor: null, locale: 'en', timeZone: 'UTC', address };
  const result = await operations('logIn', caller, { email, password, ...input });
  return result.ok ? 'in' : result.error.code;
}

const guess = (app, times, addressOf, input = {}) =>
  Promise.all(Array.from({ length: times }, (_, n) => logIn(app, addressOf(n), { password: 'wrong', ...input })));

test('the one-time link makes the first admin, once', async () => {
  const { store, call } = await testApp();
  const code = await pendingSetupCode(store);
  expect(await pendingSetupCode(store)).toBe(code);
  await expect(call('createFirstAdmin', { code: 'x', email, password }, null)).rejects.toMatchObject({
    code: 'setup-code-wrong',
  });

  const tries = ['a', 'b'].map((name) =>
    call('createFirstAdmin', { code, email: `${name}@example.com`, password }, null),
  );
  const [first, second] = await Promise.allSettled(tries);
  expect([first.status, second.status].sort()).toEqual(['fulfilled', 'rejected']);
  expect(await actorOfSession(store, (first.value ?? second.value).secret)).toMatchObject({ role: 'admin' });
  expect(await pendingSetupCode(store)).toBeNull();
  expect(await call('getSetupState', {}, null)).toEqual({ needsFirstAdmin: false });
});

test('a login takes the address as typed, and does not tell which accounts exist', async () => {
  const app = await withUser();
  expect(await logIn(app, 'a', { email: ' Clerk@Example.COM ' })).toBe('in');
  expect(await logIn(app, 'a', { password: 'wrong' })).toBe('login-failed');
  expect(await logIn(app, 'a', { email: 'nobody@example.com' })).toBe('login-failed');
});

test('a session ends at logout, and after 14 days', async () => {
  const { store, call, clock } = await withUser();
  const [left, kept] = [await call('logIn', { email, password }, null), await call('logIn', { email, password }, null)];
  await call('logOut', { secret: left.secret }, null);
  expect(await actorOfSession(store, left.secret)).toBeNull();
  await clock.advance(14 * 86_400_000 - 1);
  expect(await actorOfSession(store, kept.secret)).toMatchObject({ name: email });
  await clock.advance(1);
  expect(await actorOfSession(store, kept.secret)).toBeNull();
});

test('five wrong passwords stop one address for a minute, even when sent side by side', async () => {
  const app = await withUser();
  const answers = await guess(app, 12, () => 'a');
  expect(answers.filter((answer) => answer === 'login-failed')).toHaveLength(5);
  expect(await logIn(app, 'a')).toBe('too-many-logins');
  expect(await logIn(app, 'b')).toBe('in');
  await app.clock.advance(60_000);
  expect(await logIn(app, 'a')).toBe('in');
});

test('right passwords count for nothing', async () => {
  const app = await withUser();
  for (let n = 0; n < 6; n++) expect(await logIn(app, 'a')).toBe('in');
});

test('guesses from many addresses close the account, but not to the address it last came from', async () => {
  const app = await withUser();
  await logIn(app, 'home');
  await guess(app, 20, (n) => `elsewhere-${n}`);
  expect(await logIn(app, 'new')).toBe('too-many-logins');
  expect(await logIn(app, 'home')).toBe('in');
});

test.runIf(postgresUrl)('the limit holds across instances', async () => {
  const location = await freshLocation();
  const first = await withUser({ ...location, instance: 'a' });
  const second = await testApp({ ...location, instance: 'b', clock: first.clock });
  await guess(first, 5, () => 'a');
  expect(await logIn(second, 'a')).toBe('too-many-logins');
});

test.skipIf(postgresUrl)('no password, session, token or set-up code is stored in clear', async () => {
  const { store, call } = await testApp();
  const code = await pendingSetupCode(store);
  const { secret } = await call('createFirstAdmin', { code, email, password }, null);
  const { token } = await call('createToken', { name: 'ci', role: 'viewer' });
  const names = (await readdir(store.dataDir)).filter((name) => name.startsWith('breakwater.db'));
  const stored = Buffer.concat(await Promise.all(names.map((name) => readFile(join(store.dataDir, name)))));
  expect([email, password, secret, token, code].filter((text) => stored.includes(text))).toEqual([email]);
});

test('a browser that has logged in before is not locked out by guesses from its own address', async () => {
  const app = await withUser();
  const other = { email: 'other@example.com', password };
  await app.call('addUser', { ...other, role: 'viewer' });
  const { browser } = await app.call('logIn', { email, password }, null);
  const { browser: othersBrowser } = await app.call('logIn', other, null);
  await guess(app, 5, () => 'proxy');

  for (const stranger of [undefined, othersBrowser, `${browser.slice(0, -4)}AAAA`])
    expect(await logIn(app, 'proxy', { browser: stranger })).toBe('too-many-logins');
  expect(await logIn(app, 'proxy', { browser })).toBe('in');
  await guess(app, 5, () => 'proxy', { browser });
  expect(await logIn(app, 'proxy', { browser })).toBe('too-many-logins');
});

test('logins are recorded, and failed ones take a row an hour for each account', async () => {
  const app = await withUser();
  await guess(app, 3, () => 'a');
  for (const name of ['x', 'y']) await logIn(app, 'b', { email: `${name}@example.com` });
  await app.clock.advance(3_600_000);
  await guess(app, 1, () => 'c');
  await logIn(app, 'd');
  expect((await app.call('listAuditLog')).items.slice(0, -1).map(({ message }) => message)).toEqual([
    'Logged in from d.',
    'Failed login as clerk@example.com, from c.',
    expect.stringMatching(/^2 failed logins as unknown users, the last at .* from b\.$/),
    expect.stringMatching(/^3 failed logins as clerk@example.com, the last at .* from a\.$/),
  ]);
});
