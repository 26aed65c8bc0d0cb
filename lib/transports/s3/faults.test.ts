import { randomBytes } from 'node:crypto';
import { expect, onTestFinished, test, vi } from 'vitest';
import { listAll } from '@/e2e/conformance/harness';
import { startHttpPartner } from '@/e2e/servers/http-partner';
import { s3Error, startS3Store } from '@/e2e/servers/s3-store';
import { driverOf, failureOf, fileOnDisk, forTest, smallFile } from '@/e2e/servers/transport-kit';
import { until } from '@/e2e/support/until';
import { ContentDamaged } from '@/lib/disk/checked-content';
import { limits } from '@/lib/model/limits';
import { s3 } from '@/lib/model/port-types/s3';
import { transport } from '.';
import { bucketUrl } from './address';
import { partBytesFor } from './multipart';

const driver = driverOf(transport, s3.schema);
const mib = 1024 ** 2;
const largeBytes = randomBytes(33 * mib);
const isPart = ({ query }) => query.has('partNumber');
const isCompletion = ({ method, query }) => method === 'POST' && query.has('uploadId');

async function setUp(overrides = {}) {
  const store = await forTest(startS3Store());
  return { store, settings: { ...store.settings, sendPath: '/', receivePath: '/', ...overrides } };
}

test('keys and endpoints in the environment are never used', async () => {
  const { store, settings } = await setUp({ accessKeyId: '', secretAccessKey: '' });
  const elsewhere = await forTest(startHttpPartner());
  const ambient = {
    AWS_ACCESS_KEY_ID: store.keys.accessKeyId,
    AWS_SECRET_ACCESS_KEY: store.keys.secretAccessKey,
    AWS_SESSION_TOKEN: 'token',
    AWS_ENDPOINT_URL: elsewhere.url,
  };
  for (const [name, value] of Object.entries(ambient)) vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
  expect((await driver.test(settings)).cause.code).toBe('permission');
  expect((await driver.test({ ...settings, accessKeyId: store.keys.accessKeyId })).cause.code).toBe('login');
  expect(store.http.requests.filter(({ headers }) => headers['x-amz-security-token'])).toEqual([]);
  expect(elsewhere.connections).toBe(0);
});

test.each([
  [{ region: 'eu-west-1' }, 'https://orders.s3.eu-west-1.amazonaws.com/'],
  [{ region: 'cn-north-1' }, 'https://orders.s3.cn-north-1.amazonaws.com.cn/'],
  [{ bucket: 'a.b' }, 'https://s3.us-east-1.amazonaws.com/a.b'],
  [{ endpoint: 'orders.example.com:9000' }, 'https://orders.example.com:9000/orders'],
  [{ endpoint: 's3.example.com', addressing: 'host' }, 'https://orders.s3.example.com/'],
  [{ endpoint: 'oss-cn-hangzhou.aliyuncs.com' }, 'https://orders.oss-cn-hangzhou.aliyuncs.com/'],
  [{ endpoint: 'orders.cos.ap-beijing.myqcloud.com' }, 'https://orders.cos.ap-beijing.myqcloud.com/'],
])('%o is at %s', (settings, url) => {
  expect(bucketUrl(s3.schema.parse({ bucket: 'orders', ...settings })).href).toBe(url);
});

test('the top of a bucket with 2,001 objects is listed whole, without what is below it', async () => {
  const { store, settings } = await setUp();
  for (let number = 0; number < 2001; number++) store.put(`a+b ${number}`, Buffer.from('x'));
  for (const key of ['folder/', 'folder/inner', '..', 'line\nbreak']) store.put(key, Buffer.from('x'));
  const names = (await listAll(await driver.connect(settings, { direction: 'receive' }))).map(({ name }) => name);
  expect(names.sort()).toEqual(Array.from({ length: 2001 }, (_, number) => `a+b ${number}`).sort());
});

test.each(['obeyed', 'ignored', 'refused'])('nothing is overwritten where If-None-Match is %s', async (conditions) => {
  const { store, settings } = await setUp();
  store.conditions = conditions;
  const session = await driver.connect(settings);
  expect((await session.send(smallFile('a', 'first'))).location).toBe('s3://partner/a');
  for (const content of ['second', 'first'])
    expect((await failureOf(session.send(smallFile('a', content)))).cause.code).toBe('name-taken');
  expect(String(store.objects.get('a').bytes)).toBe('first');
});

test('keys that may only write pass the test, deliver, and overwrite nothing', async () => {
  const { store, settings } = await setUp({ receivePath: '', ifExists: 'rename' });
  store.script = ({ method }) => (method === 'PUT' ? undefined : s3Error(403, 'AccessDenied'));
  expect(await driver.test(settings)).toEqual({ stages: ['name', 'connect', 'login', 'folder'] });
  const session = await driver.connect(settings);
  for (const content of ['first', 'second']) await session.send(smallFile('a.csv', content));
  expect([...store.objects.keys()]).toEqual(['a.csv', 'a (1).csv']);
});

test.each([
  [s3Error(403, 'AccessDenied'), 'permission', false],
  [s3Error(403, 'InvalidAccessKeyId'), 'login', true],
  [s3Error(403, 'RequestTimeTooSkewed'), 'http-status', true],
  [s3Error(400, 'KeyTooLongError'), 'name-invalid', false],
  [s3Error(500, 'InternalError'), 'http-status', false],
  [{ ...s3Error(503, 'SlowDown'), headers: { 'retry-after': '9' } }, 'http-status', true],
])('a refused upload has its cause: case %#', async (answer, code, isConnectionFault) => {
  const { store, settings } = await setUp();
  store.script = ({ method }) => (method === 'PUT' ? answer : undefined);
  const error = await failureOf((await driver.connect(settings)).send(smallFile('a')));
  expect(error).toMatchObject({ cause: { code, httpStatus: answer.status }, isConnectionFault });
});

test('an upload that landed in spite of an error is not taken for someone else’s file', async () => {
  const { store, settings } = await setUp();
  store.script = ({ method, key, body }) =>
    method === 'PUT' && !store.objects.has(key) ? store.put(key, body) && s3Error(500, 'InternalError') : undefined;
  expect(await (await driver.connect(settings)).send(smallFile('a'))).toMatchObject({ location: 's3://partner/a' });
});

test('the part size follows the file', () => {
  for (const size of [33 * mib, limits.defaultFileBytes, 160_000 * mib + 1, 5 * 1024 ** 4]) {
    expect(Math.ceil(size / partBytesFor(size))).toBeLessThanOrEqual(10_000);
    expect(partBytesFor(size)).toBeGreaterThanOrEqual(5 * mib);
    expect(partBytesFor(size)).toBeLessThanOrEqual(5 * 1024 * mib);
  }
});

test('a large file goes in parts, and a part that is told to slow down goes again', async () => {
  const { store, settings } = await setUp();
  let parts = 0;
  store.script = (call) => (isPart(call) && ++parts === 2 ? s3Error(503, 'SlowDown') : undefined);
  await (await driver.connect(settings)).send(fileOnDisk('a', largeBytes));
  expect([parts, store.objects.get('a').bytes.equals(largeBytes), store.uploads.size]).toEqual([4, true, 0]);
});

test.each([
  ['a part is refused', isPart, s3Error(403, 'AccessDenied'), 'permission'],
  ['the completion says 200 and holds an error', isCompletion, s3Error(200, 'InternalError'), 'http-status'],
  ['the name was taken meanwhile', isCompletion, s3Error(412, 'PreconditionFailed'), 'name-taken'],
])('the upload is aborted when %s', async (_, matches, answer, code) => {
  const { store, settings } = await setUp();
  store.script = (call) => (matches(call) ? answer : undefined);
  const error = await failureOf((await driver.connect(settings)).send(fileOnDisk('a', largeBytes)));
  // Only an internal error leaves it open whether the object was made.
  expect(error).toMatchObject({ cause: { code }, mayHaveLanded: code === 'http-status' });
  expect([store.objects.size, store.uploads.size]).toEqual([0, 0]);
});

test('the upload is aborted when the session closes', async () => {
  const { store, settings } = await setUp();
  const session = await driver.connect(settings);
  store.script = (call) => (isPart(call) ? (session.close() ?? 'hang') : undefined);
  await failureOf(session.send(fileOnDisk('a', largeBytes)));
  await expect.poll(() => store.uploads.size, { timeout: 20_000 }).toBe(0);
});

test('an upload whose link broke is taken up by the next try, and no other is touched', async () => {
  const { store, settings } = await setUp();
  store.uploads.set('theirs', { key: 'ab', parts: [] });
  const file = fileOnDisk('a', largeBytes);
  store.script = ({ query }) => (query.has('uploadId') ? 'reset' : undefined);
  await failureOf((await driver.connect(settings)).send(file));
  expect(store.uploads.size).toBe(2);
  store.script = undefined;
  await (await driver.connect(settings)).send(file);
  expect([...store.uploads.keys()]).toEqual(['theirs']);
});

test('keys that may list but not read overwrite nothing, and never list the whole prefix', async () => {
  const { store, settings } = await setUp();
  store.conditions = 'ignored';
  store.put('a', Buffer.from('theirs'));
  const session = await driver.connect(settings);
  const prefixes = [];
  store.script = ({ method, query }) => {
    if (method === 'GET') prefixes.push(query.get('prefix'));
    return method === 'HEAD' ? s3Error(403, 'AccessDenied') : undefined;
  };
  expect((await failureOf(session.send(smallFile('a')))).cause.code).toBe('name-taken');
  expect((await session.send(smallFile('b'))).unchecked).toBeUndefined();
  expect(prefixes).toEqual(['a', 'b', 'b']);
});

test.each([1000, largeBytes.length])('damaged contents of %i bytes never become an object', async (size) => {
  const { store, settings } = await setUp();
  const file = { ...fileOnDisk('a', largeBytes.subarray(0, size)), sha256: smallFile('other').sha256 };
  expect(await failureOf((await driver.connect(settings)).send(file))).toBeInstanceOf(ContentDamaged);
  expect([store.objects.size, store.uploads.size]).toEqual([0, 0]);
});

test.each([
  [s3Error(404, 'NoSuchBucket'), 'no-bucket'],
  [s3Error(400, 'InvalidBucketName'), 'no-bucket'],
  [{ status: 404, body: '<html>Not Found</html>' }, 'no-bucket'],
  [{ status: 200, body: '<ListAllMyBucketsResult></ListAllMyBucketsResult>' }, 'no-bucket'],
  [s3Error(403, 'AccessDenied'), 'bucket-denied'],
  [s3Error(301, 'PermanentRedirect'), 'wrong-region'],
  [s3Error(400, 'AuthorizationHeaderMalformed'), 'wrong-region'],
])('the advice names a wrong bucket or region: case %#', async (answer, httpReason) => {
  const { store, settings } = await setUp({ receivePath: 'out' });
  store.script = () => answer;
  expect((await driver.test(settings)).cause).toMatchObject({ httpReason, path: expect.stringContaining('partner') });
});

test('one listing checks the sizes of many uploads, and still finds the one that was cut', async () => {
  const { store, settings } = await setUp();
  const session = await driver.connect(settings, { concurrency: 32 });
  let [looks, uploads] = [0, 0];
  store.script = async ({ method, key }) => {
    if (method === 'PUT' && ++uploads) await until('all are under way', () => uploads >= 32);
    if (method === 'HEAD' && store.objects.has(key)) looks++;
  };
  store.onStored = (key, object) => key === 'order-17' && Object.assign(object, { bytes: object.bytes.subarray(1) });
  const names = Array.from({ length: 32 }, (_, n) => `order-${n}`);
  const outcomes = await Promise.allSettled(names.map((name) => session.send(smallFile(name))));
  expect(outcomes.flatMap(({ reason }) => reason?.cause ?? [])).toMatchObject([{ code: 'incomplete' }]);
  expect(store.objects.size).toBe(31);
  expect(looks).toBeLessThan(16);
});
