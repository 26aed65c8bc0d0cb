import { expect, onTestFinished, test, vi } from 'vitest';
import { listing } from '@/e2e/servers/s3-listing';
import { startS3Store } from '@/e2e/servers/s3-store';
import { driverOf, forTest, smallFile } from '@/e2e/servers/transport-kit';
import { until } from '@/e2e/support/until';
import { s3 } from '@/lib/model/port-types/s3';
import { transport } from '.';
import { FreeNames } from './free-names';

const driver = driverOf(transport, s3.schema);
const named = (from, count) => Array.from({ length: count }, (_, n) => `order-${from + n}`);

/** A store that ignores conditions, and a session that has just sent a burst of files to it. */
async function afterBurst(prepare = (_store) => {}) {
  const store = await forTest(startS3Store());
  store.conditions = 'ignored';
  prepare(store);
  const session = await driver.connect({ ...store.settings, sendPath: '/', ifExists: 'fail' }, { concurrency: 32 });
  const looked = [];
  let uploads = 0;
  const { script } = store;
  store.script = async (call) => {
    if (call.method === 'PUT' && ++uploads) await until('all are under way', () => uploads >= 16);
    if (call.method === 'HEAD' && !store.objects.has(call.key)) looked.push(call.key);
    return script?.(call);
  };
  await Promise.all(named(100, 16).map((name) => session.send(smallFile(name))));
  looked.length = 0;
  const causeOf = (name) =>
    session.send(smallFile(name)).then(
      () => null,
      ({ cause }) => cause.code,
    );
  return { store, looked, causeOf };
}

const theirs = Buffer.from('theirs');

test('the listing that checked the last uploads answers for the next names, but not for one that it shows', async () => {
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => vi.useRealTimers());
  const { store, looked, causeOf } = await afterBurst((store) => store.put('order-201', theirs));
  expect(await Promise.all(named(200, 3).map(causeOf))).toEqual([null, 'name-taken', null]);
  expect(looked).toEqual([]);
  expect(store.objects.get('order-201').bytes).toEqual(theirs);

  store.put('order-300', theirs);
  vi.advanceTimersByTime(1001);
  expect(await causeOf('order-300')).toBe('name-taken');
});

test('a name that we have given since the listing is not free', async () => {
  const { causeOf } = await afterBurst();
  expect([await causeOf('order-200'), await causeOf('order-200')]).toEqual([null, 'name-taken']);
});

test('a name past the end of the page is looked up', async () => {
  const { causeOf } = await afterBurst((store) => named(200, 200).map((name) => store.put(name, theirs)));
  expect(await causeOf('order-399')).toBe('name-taken');
});

test('a listing that lags answers for no name', async () => {
  const { store, causeOf } = await afterBurst((store) => {
    store.script = ({ key, query }) => (key === '' ? listing(new Map(), query, {}) : undefined);
  });
  store.put('order-200', theirs);
  expect(await causeOf('order-200')).toBe('name-taken');
});

test('the listing of a store that takes one letter case for the other answers for no name', async () => {
  const { causeOf } = await afterBurst((store) => {
    store.put('Zebra', theirs);
    const has = (key) => [...store.objects.keys()].some((other) => other.toLowerCase() === key.toLowerCase());
    store.script = ({ method, key }) =>
      method === 'HEAD' && !store.objects.has(key) && has(key) ? { status: 200 } : undefined;
  });
  expect(await causeOf('zebra')).toBe('name-taken');
});

test('a listing that has lacked one upload is not believed again, and nor is one out of order', () => {
  const pageOf = (...names) => ({ names, isLast: true, askedAt: performance.now() });
  const free = new FreeNames();
  free.consider(pageOf('a', 'c'), ['a', 'c']);
  expect(free.has('d')).toBe(true);
  free.consider(pageOf('a', 'c', 'b'), ['b']);
  expect(free.has('d')).toBe(false);
  free.consider(pageOf('a', 'c'), ['a', 'b']);
  free.consider(pageOf('a', 'b', 'c'), ['c']);
  expect(free.has('d')).toBe(false);
});
