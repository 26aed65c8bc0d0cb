import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { fetchAll, listOnly } from '@/e2e/conformance/harness';
import { s3Error, startS3Store } from '@/e2e/servers/s3-store';
import { driverOf, failureOf, forTest } from '@/e2e/servers/transport-kit';
import { s3 } from '@/lib/model/port-types/s3';
import { transport } from '.';

const driver = driverOf(transport, s3.schema);
const [first, second] = [Buffer.from('first'), Buffer.from('other')];

async function setUp() {
  const store = await forTest(startS3Store());
  const settings = { ...store.settings, receivePath: 'out', afterReceive: 'delete' };
  return { store, source: await driver.connect(settings, { direction: 'receive' }) };
}

async function look(source) {
  const seen = [];
  for await (const files of source.list(({ name, reason }) => seen.push(`${name}: ${reason}`)))
    seen.push(...files.map(({ name }) => name));
  return seen.sort();
}

async function receive(source) {
  const file = await listOnly(source);
  const bytes = await fetchAll(source, file);
  await source.removal.remove(file);
  return bytes;
}

test('marks of folders are left out and shown, and empty files are not', async () => {
  const { store, source } = await setUp();
  store.listing.pageSize = 2;
  for (const name of ['', 'archive_$folder$', 'done/', 'empty', 'old', 'old-1', 'old-2', 'old/a'])
    store.put(`out/${name}`, Buffer.alloc(0));
  store.put('out/real_$folder$', first);
  expect(await look(source)).toEqual([
    'archive: subfolder',
    'done: subfolder',
    'empty',
    'old-1',
    'old-2',
    'old: subfolder',
    'real_$folder$',
  ]);
});

test.each([
  ['marker', ['a', 'b', 'c']],
  ['none', ['a', 'b', 'out/: listing-cut']],
])('where paging is by %s, the listing is %o', async (paging, expected) => {
  const { store, source } = await setUp();
  store.listing = { pageSize: 2, paging };
  for (const name of 'abc') store.put(`out/${name}`, first);
  expect(await look(source)).toEqual(expected);
});

test('a key that is not UTF-8 is shown', async () => {
  const { store, source } = await setUp();
  store.put('out/a', first);
  store.listing.facts = (facts) => ({ ...facts, Key: 'out/a%FF' });
  expect(await look(source)).toEqual(['a\ufffd: name-encoding']);
});

test('a 404 for an empty prefix is nothing to fetch', async () => {
  const { store, source } = await setUp();
  store.script = ({ query }) => (query.get('prefix') ? s3Error(404, 'NoSuchKey') : undefined);
  expect(await look(source)).toEqual([]);
});

test.each([[['Size']], [['ETag']], [['LastModified']], [['Size', 'ETag', 'LastModified']]])(
  'a listing without %o still gives the file',
  async (missing) => {
    const { store, source } = await setUp();
    store.listing.facts = (facts) => ({ ...facts, ...Object.fromEntries(missing.map((name) => [name, undefined])) });
    store.put('out/a', first);
    expect([await receive(source), store.objects.size]).toEqual([first, 0]);
  },
);

test.each([first, Buffer.alloc(100_000, 'a')])(
  'a gzip object comes unpacked, by us or by the store: case %#',
  async (csv) => {
    const { store, source } = await setUp();
    for (const unpacks of [false, true]) {
      store.put('out/orders.csv', gzipSync(csv), { 'content-encoding': 'gzip' });
      const unpacked = { status: 200, headers: { 'x-goog-stored-content-encoding': 'gzip' }, body: csv };
      store.script = ({ key, method }) => (unpacks && key && method === 'GET' ? unpacked : undefined);
      expect([(await receive(source)).equals(csv), store.objects.size]).toEqual([true, 0]);
    }
  },
);

test.each([
  ['DELETE', 'obeyed'],
  ['HEAD', 'ignored'],
  ['HEAD', 'refused'],
])('a version that comes just before our %s stays, where If-Match is %s', async (moment, conditions) => {
  const { store, source } = await setUp();
  store.conditions = conditions;
  store.put('out/a', first);
  store.script = ({ method, key }) => void (method === moment && store.put(key, second));
  expect([await receive(source), store.objects.get('out/a').bytes]).toEqual([first, second]);
});

test('a new version stays when the download had no ETag', async () => {
  const { store, source } = await setUp();
  store.put('out/a', first);
  store.script = ({ method, key }) =>
    key && method === 'GET' ? store.put(key, second) && { status: 200, body: first } : undefined;
  expect([await receive(source), store.objects.get('out/a').bytes]).toEqual([first, second]);
});

test('a store that refuses the right ETag still has the file removed, and a refused delete is a failure', async () => {
  const { store, source } = await setUp();
  store.put('out/a', first);
  store.script = ({ method }) => (method === 'DELETE' ? s3Error(403, 'AccessDenied') : undefined);
  expect((await failureOf(receive(source))).cause.code).toBe('permission');
  store.script = ({ headers }) => (headers['if-match'] ? s3Error(412, 'PreconditionFailed') : undefined);
  expect([await receive(source), store.objects.size]).toEqual([first, 0]);
});
