import { expect, test } from 'vitest';
import { testApp } from '@/e2e/support/test-app';

async function withTokens() {
  const { call, operations } = await testApp();
  const user = await call('addUser', { email: 'ann@example.com', role: 'operator', password: 'correct horse' });
  async function createAs(kind, id, name) {
    const caller = { actor: { kind, id, name: 'ann', role: 'admin' }, locale: 'en', timeZone: 'UTC' };
    return (await operations('createToken', caller, { name, role: 'admin' })).value;
  }
  const own = await createAs('user', user.id, 'own');
  await createAs('token', own.id, 'made by own');
  await call('createToken', { name: 'other', role: 'viewer' });
  return { call, user, names: async (filter) => (await call('listTokens', filter)).items.map(({ name }) => name) };
}

test('removing a user revokes their tokens, and those that their tokens made', async () => {
  const { call, user, names } = await withTokens();
  expect(await names({ userId: user.id })).toEqual(['made by own', 'own']);
  await call('removeUser', { id: user.id });
  expect(await names()).toEqual(['other']);
});

test('the admin can keep them', async () => {
  const { call, user, names } = await withTokens();
  await call('removeUser', { id: user.id, keepTokens: true });
  expect(await names()).toEqual(['other', 'made by own', 'own']);
});
