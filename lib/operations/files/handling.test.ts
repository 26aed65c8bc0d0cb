import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { seed, seededFileId } from '@/e2e/bench/seed';
import { operationKit } from '@/e2e/support/operation-kit';

test('a file’s page shows its way through a forward and a resend', async () => {
  const { call, refusal, folderPort, idle } = await operationKit({ engine: true });
  const { sendPath } = await folderPort('out');
  const { receivePath } = await folderPort('in', { automation: { forwardTo: 'out' } });
  await writeFile(join(receivePath, 'order'), 'contents');
  await call('receiveFiles', { portId: 'in' });
  await idle();
  const [{ id }] = (await call('listFiles', { portId: 'out' })).items;
  await rm(join(sendPath, 'order'));
  const again = await call('resendFile', { id });
  await idle();

  const file = await call('getFile', { id });
  expect(file).toMatchObject({
    status: 'success',
    source: { portId: 'in', status: 'received' },
    copies: [{ id: again.id, status: 'success', origin: { kind: 'resend', fileId: id } }],
  });
  expect(await readFile(join(sendPath, 'order'), 'utf8')).toBe('contents');
  expect(await refusal('resendFile', { id: file.source.id })).toMatchObject({ code: 'file-not-delivered' });
  await call('deleteFile', { id });
  await call('deletePort', { id: 'in' });
  expect(await text((await call('downloadFile', { id: again.id })).body)).toBe('contents');
});

test('contents that are missing from the disk are a clear error', async () => {
  const { refusal, folderPort, queue, store, idle } = await operationKit({ engine: true });
  await folderPort('a');
  const { id } = await queue('a', 'x', Buffer.alloc(99_000));
  await idle();
  await rm(store.disk.directory, { recursive: true });
  for (const name of ['checkDownload', 'downloadFile', 'resendFile'])
    expect(await refusal(name, { id })).toMatchObject({ code: 'content-missing' });
});

async function seeded() {
  const kit = await operationKit();
  await seed(kit.store, { files: 6000, ports: 2, partnerUrl: 'https://partner.invalid/' });
  return { ...kit, counts: async () => (await kit.call('getPort', { id: 'port-0' })).status.files };
}

test('only files in Error are re-queued, singly or by filter', async () => {
  const { call, refusal, counts } = await seeded();
  const { unsent, error } = await counts();
  const id = seededFileId(2 * 11 * 97);
  expect(await call('requeueFile', { id })).toMatchObject({ status: 'unsent', attempts: 0, cause: null });
  expect(await refusal('requeueFile', { id })).toMatchObject({ code: 'file-not-in-error' });
  expect(await call('requeueFiles', { portId: 'port-0', status: 'success' })).toEqual({ count: 0, superseded: 0 });
  expect(await call('requeueFiles', { portId: 'port-0' })).toEqual({ count: error - 1, superseded: 0 });
  expect(await counts()).toMatchObject({ unsent: unsent + error, error: 0 });
});

test('a bulk delete takes what the filter lists, none that came later, and the audit log names each', async () => {
  const { call, counts, everyItem, queue } = await seeded();
  expect(await call('deleteFiles', { portId: 'port-0', fileIds: [] })).toEqual({ count: 0 });
  const ofTwoPorts = [seededFileId(2), seededFileId(3)];
  expect(await call('deleteFiles', { portId: 'port-0', fileIds: ofTwoPorts })).toEqual({ count: 1 });

  const filter = { portId: 'port-0', search: 'ORDER' };
  const listed = await everyItem('listFiles', { ...filter, limit: 1000 });
  const deleting = call('deleteFiles', filter);
  const late = await queue('port-0', 'order-late');
  expect(await deleting).toEqual({ count: listed.length });
  expect((await everyItem('listFiles', filter)).map(({ id }) => id)).toEqual([late.id]);
  const { items } = await call('listAuditLog', { search: 'deleted' });
  const audited = items.flatMap(({ files }) => files.map(({ id }) => id));
  expect(audited.sort()).toEqual([seededFileId(2), ...listed.map(({ id }) => id)].sort());
  expect(items[0].message).toMatch(/^Deleted 500 files: .+ and 495 more\.$/);
  expect((await call('listAuditLog', { search: listed[700].id })).items).toHaveLength(1);
  const { unsent, success, error } = await counts();
  expect(await everyItem('listFiles', { portId: 'port-0', limit: 1000 })).toHaveLength(unsent + success + error);
});
