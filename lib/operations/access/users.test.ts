import { expect, test } from 'vitest';
import { testApp } from '@/e2e/support/test-app';
import { actorOfSession } from '@/lib/auth/sessions';

const password = 'correct horse';

async function signedIn(app, name, role) {
  const email = `${name}@example.com`;
  const user = await app.call('addUser', { email, role, password });
  const { secret } = await app.call('logIn', { email, password }, null);
  return { ...user, actor: () => actorOfSession(app.store, secret) };
}

test('a new role counts at once, and a reset or a removal signs the user out', async () => {
  const app = await testApp();
  const [clerk, deputy] = [await signedIn(app, 'clerk', 'viewer'), await signedIn(app, 'deputy', 'viewer')];
  await app.call('setUserRole', { id: clerk.id, role: 'operator' });
  expect(await clerk.actor()).toMatchObject({ role: 'operator' });

  await app.call('resetPassword', { email: clerk.email, password: 'another one' });
  expect([await clerk.actor(), await deputy.actor()]).toEqual([null, expect.objectContaining({ id: deputy.id })]);
  await expect(app.call('logIn', { email: clerk.email, password }, null)).rejects.toMatchObject({
    code: 'login-failed',
  });
  await app.call('removeUser', { id: deputy.id });
  expect(await deputy.actor()).toBeNull();

  expect((await app.call('listAuditLog')).items.map(({ message }) => message).reverse()).toEqual([
    'Added clerk@example.com as a viewer.',
    'Logged in from –.',
    'Added deputy@example.com as a viewer.',
    'Logged in from –.',
    'Made clerk@example.com an operator. Before: Viewer.',
    'Reset the password of clerk@example.com.',
    'Failed login as clerk@example.com, from –.',
    'Removed deputy@example.com.',
  ]);
});

test('the last admin stays, even when two go at once', async () => {
  const app = await testApp();
  const [clerk, deputy] = [await signedIn(app, 'clerk', 'admin'), await signedIn(app, 'deputy', 'admin')];
  const changes = [
    app.call('removeUser', { id: clerk.id }),
    app.call('setUserRole', { id: deputy.id, role: 'viewer' }),
  ];
  expect(await Promise.allSettled(changes)).toMatchObject([
    { status: 'fulfilled' },
    { reason: { code: 'last-admin' } },
  ]);
  await expect(app.call('removeUser', { id: deputy.id })).rejects.toMatchObject({ code: 'last-admin' });
});

test('changing one’s own password needs the old one, and ends the other sessions', async () => {
  const app = await testApp();
  const clerk = await signedIn(app, 'clerk', 'viewer');
  const caller = { actor: await clerk.actor(), locale: 'en', timeZone: 'UTC' };
  const change = (current) => app.operations('changeOwnPassword', caller, { current, password: 'another one' });
  expect((await change('wrong')).error.fields).toEqual({ current: 'This is not your current password.' });
  const { secret } = (await change(password)).value;
  expect([await clerk.actor(), await actorOfSession(app.store, secret)]).toEqual([null, caller.actor]);
});

test('an address is one user in any letter case, and users come in pages', async () => {
  const { call } = await testApp();
  for (const name of ['a', 'b', 'c']) await call('addUser', { email: `${name}@example.com`, role: 'viewer', password });
  await expect(call('addUser', { email: 'A@example.com', role: 'viewer', password })).rejects.toMatchObject({
    kind: 'conflict',
  });
  const first = await call('listUsers', { limit: 2 });
  const second = await call('listUsers', { limit: 2, cursor: first.nextCursor });
  expect([...first.items, ...second.items].map(({ email }) => email[0])).toEqual(['c', 'b', 'a']);
  expect(second.nextCursor).toBeNull();
});
