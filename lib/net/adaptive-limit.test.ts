import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { AdaptiveLimit } from './adaptive-limit';

function serverThatAllows(most) {
  const server = { most, open: 0, peak: 0, refusals: 0 };
  const limit = new AdaptiveLimit(64, (error) => error === 'refused');
  const work = async (isBad) => {
    const isRefused = isBad || server.open >= server.most;
    if (isRefused) server.refusals++;
    else server.peak = Math.max(server.peak, ++server.open);
    await setImmediate();
    if (isRefused) throw 'refused';
    await setImmediate();
    server.open--;
  };
  const run = (count, bad) =>
    Promise.allSettled(
      Array.from({ length: count }, (_, n) => limit.acquire(() => work(n === bad)).then(() => limit.release())),
    );
  return { server, run };
}

test('it narrows to what the server allows, and all the work is done', async () => {
  const { server, run } = serverThatAllows(3);
  expect((await run(1000)).filter(({ reason }) => reason)).toEqual([]);
  expect(server.refusals).toBeLessThan(100);
});

test('it widens again once the server allows more', async () => {
  const { server, run } = serverThatAllows(2);
  await run(100);
  server.most = 64;
  await run(2000);
  expect(server.peak).toBeGreaterThan(8);
});

test('work that is refused even alone fails, and leaves the limit wide', async () => {
  const { server, run } = serverThatAllows(64);
  expect((await run(100, 5)).flatMap(({ reason }, n) => (reason ? n : []))).toEqual([5]);
  server.peak = 0;
  await run(100);
  expect(server.peak).toBe(64);
});
