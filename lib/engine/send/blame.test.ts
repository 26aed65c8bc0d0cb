import { expect, test } from 'vitest';
import { S3Store, s3Error } from '@/e2e/servers/s3-store';
import { forTest } from '@/e2e/servers/transport-kit';
import { hours, httpRig, minutes, numbered, portRig } from '@/e2e/support/engine-rig';
import { until } from '@/e2e/support/until';

const attemptsOf = async (rig) => (await rig.files({ status: 'unsent' })).map(({ attempts }) => attempts);

test.each([0, minutes(5)])('a file refused %i ms after good ones ends as Error, and never pauses', async (laterMs) => {
  const rig = await httpRig();
  rig.refuse((name) => name === 'bad.txt', 422);
  await rig.queue(...numbered(6));
  await rig.pass(laterMs);
  await rig.queue('bad.txt');
  await rig.pass(hours(11));
  expect(await rig.status()).toMatchObject({ state: 'idle', files: { success: 6, error: 1 } });
  expect(await rig.log({ level: 'warning' })).toEqual([]);
});

test('a second refused file after the first is no longer evidence against the files', async () => {
  const rig = await httpRig();
  await rig.queue('good.txt');
  rig.refuse(undefined, 400);
  await rig.queue('a.txt');
  await rig.queue('b.txt');
  await rig.pass(hours(24));
  expect(await rig.status()).toMatchObject({ state: 'paused', loneFile: null });
  expect(await attemptsOf(rig)).toEqual([1, 0]);
});

test('a file that failed last is suspect once another has gone and it fails again', async () => {
  const rig = await httpRig({ automation: { concurrency: 1 } });
  rig.refuse((name) => name === 'bad.txt');
  await rig.queue('a.txt', 'bad.txt');
  await rig.queue('b.txt');
  expect(await attemptsOf(rig)).toEqual([0]);
  await rig.pass(minutes(5));
  expect(await attemptsOf(rig)).toEqual([1]);
  expect((await rig.status()).send.failures).toBe(0);
});

test('trouble counts against the port when only a suspect is left and nothing has gone since', async () => {
  const rig = await httpRig({ automation: { concurrency: 1 } });
  rig.refuse((name) => name === 'a.txt', 502);
  await rig.queue('a.txt', 'b.txt');
  await rig.pass(hours(24));
  expect((await rig.status()).state).toBe('paused');
  expect(await attemptsOf(rig)).toEqual([2]);
});

test('a full disk is the file’s fault only when one as large goes', async () => {
  const rig = await httpRig({ automation: { concurrency: 1 } });
  rig.refuse((name) => name === 'a.txt', 507);
  await rig.queueTexts([
    ['a.txt', 'four'],
    ['small.txt', 'one'],
  ]);
  await rig.pass(minutes(5));
  expect(await attemptsOf(rig)).toEqual([0]);
  await rig.queueTexts([['b.txt', 'five']]);
  await rig.pass(minutes(5));
  expect(await attemptsOf(rig)).toEqual([1]);
});

test('a lone file pauses a quiet port and is named, and setting it aside lets the rest go', async () => {
  const rig = await httpRig();
  await rig.queue('yesterday.txt');
  await rig.pass(hours(24));
  rig.refuse((name) => name === 'bad.txt', 422);
  const [{ id }] = await rig.queue('bad.txt');
  await rig.pass(minutes(10));
  await rig.queue('next.txt');
  expect(await rig.status()).toMatchObject({ state: 'paused', loneFile: { id, name: 'bad.txt' } });

  expect(await rig.run('setFileAside', { id })).toMatchObject({ status: 'error', cause: { httpStatus: 422 } });
  expect(await rig.status()).toMatchObject({ state: 'paused', loneFile: null, files: { unsent: 1, error: 1 } });
  await expect(rig.run('setFileAside', { id })).rejects.toMatchObject({ kind: 'conflict', code: 'file-not-unsent' });
  expect(await rig.send()).toMatchObject({ succeeded: 1, failed: 0 });
  expect((await rig.status()).state).toBe('idle');
  expect((await rig.alerts()).map(({ event }) => event)).toEqual([
    'backoff.entered',
    'backoff.ended',
    'incident.resolved',
  ]);
});

test('a file that may have landed is a possible duplicate in whatever status it ends', async () => {
  const rig = await httpRig();
  rig.partner.script = () => 'reset';
  const [{ id }] = await rig.queue('a.txt');
  expect(await rig.files()).toMatchObject([{ status: 'unsent', possibleDuplicate: true }]);
  expect(await rig.run('setFileAside', { id })).toMatchObject({ status: 'error', possibleDuplicate: true });
  rig.accept();
  await rig.run('requeueFile', { id });
  await rig.pass(minutes(5));
  expect(await rig.files()).toMatchObject([{ status: 'success', possibleDuplicate: true }]);
});

test('files that were uploaded before an outage, and checked during it, are no evidence against one that it hit', async () => {
  const store = await forTest(new S3Store().start());
  const rig = await portRig({ type: 's3', settings: { ...store.settings, sendPath: '/', ifExists: 'overwrite' } });
  const [first, hit, ...others] = numbered(6);
  const failAfter = (condition) => until('it is time to fail', condition).then(() => s3Error(504, 'GatewayTimeout'));
  const isChecking = () => store.http.requests.some(({ method }, index) => index > 5 && method !== 'PUT');
  store.script = ({ method, key }) => {
    if (key === hit) return failAfter(() => store.objects.size === 1 + others.length && isChecking());
    if (method === 'PUT' || key === first || store.objects.size === 0) return;
    return failAfter(async () => (await rig.tries({ result: 'failed' })).length > 0);
  };
  await rig.queue(first, hit, ...others);
  expect(await rig.files({ status: 'unsent' })).toMatchObject([{ name: hit, attempts: 0 }]);
});
