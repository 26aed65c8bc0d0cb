import { expect, test } from 'vitest';
import { hours, httpRig, minutes, pausedRig, seconds } from '@/e2e/support/engine-rig';

const resumeEarly = { backoffPolicy: { resumeEarly: true } };

test('it is off by default', async () => {
  const rig = await pausedRig();
  await rig.partner.start();
  await rig.pass(minutes(59));
  expect(rig.partner.connections).toBe(0);
});

test('the backlog moves within 30 s of the partner’s return, and checks leave no log row', async () => {
  const rig = await pausedRig();
  await rig.pass(hours(3));
  await rig.run('saveSettings', resumeEarly);
  const tries = await rig.tries();
  await rig.pass(minutes(20) + seconds(1));
  expect(await rig.tries()).toEqual(tries);
  await rig.partner.start();
  await rig.pass(seconds(30));
  expect(await rig.status()).toMatchObject({ state: 'idle', files: { unsent: 0 } });
});

test('a shorter check interval holds at once for a pause that is under way', async () => {
  const rig = await pausedRig(resumeEarly);
  await rig.partner.start();
  await rig.run('saveSettings', { backoffPolicy: { checkSeconds: 2 } });
  await rig.pass(seconds(2));
  expect(await rig.status()).toMatchObject({ state: 'idle', files: { unsent: 0 } });
});

test('an early run that fails keeps the count and the resume time, and the next waits twice as long', async () => {
  const rig = await pausedRig(resumeEarly);
  const [before] = (await rig.status()).backoff;
  const pausedAt = rig.clock.now();
  await rig.partner.start();
  rig.refuse(undefined, 429);
  await rig.pass(minutes(10));
  expect((await rig.tries()).slice(3).map(({ at }) => (Date.parse(at) - pausedAt) / 1000)).toEqual([30, 90, 210, 450]);
  expect((await rig.status()).backoff).toMatchObject([{ failures: 3, resumeAt: before.resumeAt }]);
});

test('after other failures, a file never tried before runs the port', async () => {
  const rig = await httpRig(resumeEarly);
  rig.refuse();
  await rig.queue('a.txt');
  await rig.pass(minutes(20));
  rig.accept();
  await rig.pass(minutes(5));
  expect(rig.offers()).toHaveLength(3);
  await rig.queue('b.txt');
  await rig.pass(seconds(30));
  expect(await rig.status()).toMatchObject({ state: 'idle', files: { success: 2 } });
});

test('a refused login never resumes early', async () => {
  const rig = await httpRig(resumeEarly);
  rig.refuse(undefined, 401);
  await rig.queue('a.txt');
  await rig.pass(minutes(69));
  expect(rig.partner.requests).toHaveLength(3);
});
