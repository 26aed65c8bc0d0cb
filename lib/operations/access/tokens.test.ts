import { expect, test, vi } from 'vitest';
import { fakeClock } from '@/e2e/support/fake-clock';
import { testApp } from '@/e2e/support/test-app';
import { actorOfToken } from '@/lib/auth/tokens';

test('a token works until it expires or is revoked', async () => {
  const clock = fakeClock('2027-03-01T08:00:00Z');
  const { store, call } = await testApp({ clock });
  const brief = await call('createToken', { name: 'brief', role: 'viewer', expiresAt: '2027-03-01T17:00:00+08:00' });
  const lasting = await call('createToken', { name: 'lasting', role: 'operator' });
  expect(await actorOfToken(store, brief.token)).toMatchObject({ kind: 'token', name: 'brief', role: 'viewer' });

  await clock.advance(3_600_000);
  expect(await actorOfToken(store, brief.token)).toBeNull();
  expect(await actorOfToken(store, lasting.token)).not.toBeNull();
  await call('revokeToken', { id: lasting.id });
  expect(await actorOfToken(store, lasting.token)).toBeNull();

  expect((await call('listAuditLog')).items[0].message).toBe('Revoked the token “lasting”.');
  await expect(call('createToken', { name: 'x', role: 'viewer', expiresAt: brief.expiresAt })).rejects.toMatchObject({
    fields: { expiresAt: 'Choose a time in the future.' },
  });
});

test('its use is written once a minute at most, and no list holds it', async () => {
  const clock = fakeClock('2027-03-01T08:00:00Z');
  const { store, call } = await testApp({ clock });
  const { token, ...listed } = await call('createToken', { name: 'ci', role: 'viewer' });
  const write = vi.spyOn(store, 'write');
  for (const waitMs of [0, 59_999, 1]) {
    await clock.advance(waitMs);
    await Promise.all([1, 2, 3].map(() => actorOfToken(store, token)));
    await Promise.all(write.mock.results.map(({ value }) => value));
  }
  expect(write).toHaveBeenCalledTimes(2);
  expect((await call('listTokens')).items).toEqual([{ ...listed, lastUsedAt: '2027-03-01T08:01:00.000Z' }]);
});
