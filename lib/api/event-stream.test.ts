import { expect, test } from 'vitest';
import { fakeClock } from '@/e2e/support/fake-clock';
import { testApi } from '@/e2e/support/test-api';

async function listening() {
  const clock = fakeClock();
  const app = await testApi({ clock });
  const session = await app.signIn();
  const stream = app.rawRequest('GET /api/console/events', { ...session.headers, connection: 'close' });
  expect(await stream.heard(/retry/)).toContain('cache-control: no-cache, no-transform');
  const touch = (portId) => app.store.write(async (tx) => tx.touch('ports', portId));
  return { ...app, ...session, ...stream, clock, touch };
}

const portsIn = (text) => [...text.matchAll(/event: change\ndata: (.*)/g)].map(([, data]) => JSON.parse(data).ports);

test('the first change goes at once, and those close behind it go as one', async () => {
  const { touch, heard, clock } = await listening();
  await touch('a');
  await heard(/"a"/);
  for (const id of ['b', 'c', 'b']) await touch(id);
  await clock.advance(50);
  expect(portsIn(await heard(/"c"/))).toEqual([['a'], ['b', 'c']]);

  await Promise.all(Array.from({ length: 300 }, (_, n) => touch(`port-${n}`)));
  await clock.advance(15_000);
  await heard(/event: ping/);
  expect(portsIn(await heard(/"all"/))).toHaveLength(3);
});

test.each([
  ['the user is removed', ({ call, user }) => call('removeUser', { id: user.id })],
  ['the password is reset', ({ call, user }) => call('resetPassword', { email: user.email, password: 'another one' })],
  ['the user signs out', ({ call, secret }) => call('logOut', { secret })],
  ['the server stops', ({ web }) => web.stop(3_600_000, Promise.resolve())],
  [
    'the session expires',
    ({ clock }) => {
      clock.jump(14 * 86_400_000);
      return clock.advance(15_000);
    },
  ],
])('it ends when %s', async (_, act) => {
  const stream = await listening();
  await act(stream);
  expect(await stream.closed).not.toContain('event:');
});
