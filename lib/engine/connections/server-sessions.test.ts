import { expect, onTestFinished, test, vi } from 'vitest';
import { ServerSessions } from './server-sessions';

test('a refused transfer is tried again for two seconds after an idle session is closed, and otherwise not', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'performance'] });
  onTestFinished(() => vi.useRealTimers());
  const sessions = new ServerSessions();
  expect(await sessions.closeIdle()).toBe(false);

  const session = { isOpen: true, close: () => Object.assign(session, { isOpen: false }) };
  sessions.add(session, 'acme').isIdle = true;
  const [closedAt, triedAfterMs] = [performance.now(), []];
  const trying = (async () => {
    while (await sessions.closeIdle()) triedAfterMs.push(performance.now() - closedAt);
  })();
  await vi.advanceTimersByTimeAsync(10_000);
  await trying;
  expect([session.isOpen, triedAfterMs]).toEqual([false, [250, 500, 1000, 2000]]);
});
