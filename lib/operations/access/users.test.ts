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
  const [ada, bob] = [await signedIn(app, 'ada', 'viewer'), await signedIn(app, 'bob', 'viewer')];
  await app.call('setUserRole', { id: ada.id, role: 'operator' });
  expect(await ada.actor()).toMatchObject({ role: 'operator' });

  await app.call('resetPassword', { email: ada.email, password: 'another one' });
  expect([await ada.actor(), await bob.actor()]).toEqual([null, expect.objectContaining({ id: bob.id })]);
  await expect(app.call('logIn', { email: ada.email, password }, null)).rejects.toMatchObject({ code: 'login-failed' });
  await app.call('removeUser', { id: bob.id });
  expect(await bob.actor()).toBeNull();

  expect((await app.call('listAuditLog')).items.map(({ message }) => message).reverse()).toEqual([
    'Added ada@example.com as a viewer.',
    'Added bob@example.com as a viewer.',
    'Made ada@example.com an operator.',
    'Reset the password of ada@example.com.',
    'Removed bob@example.com.',
  ]);
});

test('the last admin stays, even when two go at once', async () => {
  const app = await testApp();
  const [ada, bob] = [await signedIn(app, 'ada', 'admin'), await signedIn(app, 'bob', 'admin')];
  const changes = [app.call('removeUser', { id: ada.id }), app.call('setUserRole', { id: bob.id, role: 'viewer' })];
  expect(await Promise.allSettled(changes)).toMatchObject([
    { status: 'fulfilled' },
    { reason: { code: 'last-admin' } },
  ]);
  await expect(app.call('removeUser', { id: bob.id })).rejects.toMatchObject({ code: 'last-admin' });
});

test('changing one’s own password needs the old one, and ends the other sessions', async () => {
  const app = await testApp();
  const ada = await signedIn(app, 'ada', 'viewer');
  const caller = { actor: await ada.actor(), locale: 'en', timeZone: 'UTC' };
  const change = (current) => app.operations('changeOwnPassword', caller, { current, password: 'another one' });
  expect((await change('wrong')).error.fields).toEqual({ current: 'This is not your current password.' });
  const { secret } = (await change(password)).value;
  expect([await ada.actor(), await actorOfSession(app.store, secret)]).toEqual([null, caller.actor]);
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
