import { expect, test } from 'vitest';
import { hours, httpRig, minutes, numbered } from '@/e2e/support/engine-rig';

async function refusedRig(automation = { receiveSchedule: { everySeconds: 30 } }) {
  const rig = await httpRig({ settings: { auth: { type: 'bearer', token: 'old' } }, automation });
  rig.partner.authorization = 'Bearer new';
  return rig;
}

const methods = (rig) => rig.partner.requests.map(({ method }) => method);

test('after a refused login only that direction runs, also when a pause ends', async () => {
  const rig = await refusedRig();
  await rig.queue(...numbered(50));
  await rig.pass(minutes(69));
  expect(methods(rig)).toEqual(['POST', 'POST', 'POST']);
  await rig.pass(minutes(2));
  expect(methods(rig)).toEqual(['POST', 'POST', 'POST', 'POST']);
  expect((await rig.alerts()).map(({ event }) => event)).toEqual(['login.refused', 'backoff.entered']);
});

test('a refused receive holds up sends, and both run again once a login works', async () => {
  const rig = await refusedRig();
  await rig.pass(minutes(1));
  await rig.queue('a.txt');
  expect(methods(rig)).toEqual(['GET']);
  rig.partner.authorization = 'Bearer old';
  await rig.pass(minutes(5));
  expect(rig.delivered()).toEqual(['a.txt']);
});

test('a refused send with no file left does not hold up receiving for good', async () => {
  const rig = await refusedRig();
  await rig.queue('a.txt');
  rig.partner.authorization = 'Bearer old';
  await rig.run('deleteFiles', { portId: 'acme' });
  await rig.pass(hours(1));
  expect((await rig.status()).receive.lastResult).toBe('success');
});
