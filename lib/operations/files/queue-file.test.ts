import { createHash, randomBytes } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { operationKit } from '@/e2e/support/operation-kit';
import { contract } from '@/lib/model/contract';

const large = randomBytes(200_000);
const unread = { [Symbol.asyncIterator]: () => expect.unreachable('The body was read') };

test.each([0, 100, large.length])('a file of %i bytes is kept byte for byte', async (size) => {
  const { call, folderPort, queue } = await operationKit();
  await folderPort('a');
  const content = large.subarray(0, size);
  const file = await queue('a', '订单 01.csv', content, { size });
  expect(contract.queueFile.output.parse(file)).toMatchObject({
    name: '订单 01.csv',
    size,
    sha256: createHash('sha256').update(content).digest('hex'),
    status: 'unsent',
    queuedBy: { name: 'admin@example.com' },
  });
  expect((await buffer((await call('downloadFile', { id: file.id })).body)).equals(content)).toBe(true);
  expect((await call('listAuditLog')).items[0].message).toBe(`Downloaded 订单 01.csv (${file.id}).`);
});

test('what can be refused is refused before the body is read', async () => {
  const { call, refusal, folderPort } = await operationKit();
  await folderPort('a');
  await folderPort('mute', { settings: { sendPath: '' } });
  const refused = (input) => refusal('queueFile', { portId: 'a', name: 'x', body: unread, ...input });
  expect(await refused({ portId: 'missing' })).toMatchObject({ kind: 'not-found' });
  expect(await refused({ portId: 'mute' })).toMatchObject({ code: 'port-cannot-send' });
  expect(await refused({ name: '../x' })).toMatchObject({ kind: 'invalid' });
  expect(await refused({ size: 51 * 1024 ** 3 })).toMatchObject({ kind: 'too-large' });
  await call('saveSettings', { storage: { minFreeBytes: 2 ** 52 } });
  expect(await refused({})).toMatchObject({ kind: 'storage-full' });
});

test('a repeated key answers with the first file, even at the same moment, and keeps nothing more', async () => {
  const { folderPort, queue, rowsOf, filesOnDisk } = await operationKit();
  await folderPort('a');
  const upload = () => queue('a', 'x', large, { idempotencyKey: 'order-1' });
  const files = [...(await Promise.all([upload(), upload(), upload()])), await upload()];
  expect(new Set(files.map(({ id }) => id)).size).toBe(1);
  expect(await rowsOf('payloads')).toHaveLength(1);
  expect(await filesOnDisk()).toHaveLength(1);
});

test('an upload that breaks, falls short, grows too large or loses its port leaves nothing', async () => {
  const { call, refusal, folderPort, rowsOf, filesOnDisk } = await operationKit();
  await folderPort('a');
  await call('saveSettings', { storage: { maxFileBytes: 300_000 } });
  async function codeWhen(midway, size?) {
    async function* body() {
      yield large;
      yield (await midway()) ?? Buffer.alloc(0);
    }
    return (await refusal('queueFile', { portId: 'a', name: 'x', body: body(), size })).code;
  }
  expect(await codeWhen(() => Promise.reject(new Error('reset')))).toBe('upload-broken');
  expect(await codeWhen(() => {}, large.length + 1)).toBe('upload-broken');
  expect(await codeWhen(() => large)).toBe('file-too-large');
  expect(await codeWhen(async () => void (await call('deletePort', { id: 'a' })))).toBe('port-not-found');
  expect([await rowsOf('files'), await rowsOf('payloads'), await filesOnDisk()]).toEqual([[], [], []]);
});
