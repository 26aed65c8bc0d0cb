import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startHttpPartner } from '@/e2e/servers/http-partner';
import { operationKit } from '@/e2e/support/operation-kit';

test('Unsent files hold a port, and discarding them leaves only the logs', async () => {
  const { call, refusal, pausedPorts, queue, rowsOf, filesOnDisk, folderPort } = await operationKit({ engine: true });
  await pausedPorts('a');
  await call('sendFiles', { portId: 'a' });
  await Promise.all(
    Array.from({ length: 1200 }, (_, index) => queue('a', `${index}`, Buffer.alloc(index ? 1 : 99_000))),
  );
  expect(await refusal('deletePort', { id: 'a' })).toMatchObject({
    kind: 'conflict',
    message: expect.stringContaining('1,201 files'),
  });

  await call('deletePort', { id: 'a', discardFiles: true });
  for (const table of ['ports', 'portStates', 'standings', 'runs', 'cycles', 'backoffPeriods', 'files', 'payloads'])
    expect(await rowsOf(table), table).toEqual([]);
  await vi.waitFor(async () => expect(await filesOnDisk()).toEqual([]), 10_000);
  expect((await call('getKeyMetrics')).files.unsent).toBe(0);
  expect((await call('listTransactionLog', { portId: 'a' })).items).toHaveLength(4);
  const [last, ...earlier] = (await call('listAuditLog')).items;
  expect(last.message).toBe('Deleted the port.');
  expect(new Set(earlier.flatMap(({ files }) => files.map(({ name }) => name))).size).toBe(1201);
  expect((await rowsOf('alerts')).at(-2)).toMatchObject({
    alert: { event: 'backoff.ended', reason: 'deleted', filesWaited: 1201 },
    deletedPort: { id: 'a' },
  });
  await folderPort('a');
  expect((await call('getPort', { id: 'a' })).status.state).toBe('idle');
});

test('a received file holds its port until it was downloaded to its end', async () => {
  const { call, refusal, folderPort, rowsOf } = await operationKit({ engine: true });
  const { receivePath } = await folderPort('a');
  await writeFile(join(receivePath, 'order'), Buffer.alloc(3 * 1024 ** 2));
  await call('receiveFiles', { portId: 'a' });
  const [{ id }] = (await call('listFiles', { status: 'received' })).items;

  for await (const _ of (await call('downloadFile', { id })).body) break;
  expect(await refusal('deletePort', { id: 'a' })).toMatchObject({ code: 'port-holds-received' });
  await buffer((await call('downloadFile', { id })).body);
  await call('deletePort', { id: 'a' });
  expect(await rowsOf('sourceFiles')).toEqual([]);
});

test('a file in flight cannot be deleted, but its port can be discarded', async () => {
  const partner = await startHttpPartner();
  onTestFinished(() => partner.stop());
  const { call, refusal, queue, rowsOf, idle } = await operationKit({ engine: true });
  const arrived = new Promise((resolve) => {
    partner.script = () => new Promise((reply) => resolve(reply));
  });
  await call('createPort', { id: 'a', type: 'http', settings: { url: `http://127.0.0.1:${partner.tcpPort}/` } });
  const { id } = await queue('a', 'x');
  const answer = await arrived;
  expect((await call('getFile', { id })).waiting.reason).toBe('sending');
  expect((await call('listPorts', { state: 'running' })).items).toHaveLength(1);
  expect(await refusal('deleteFile', { id })).toMatchObject({ kind: 'conflict', code: 'file-in-flight' });

  await call('deletePort', { id: 'a', discardFiles: true });
  answer({ status: 200 });
  await idle();
  expect(await rowsOf('files')).toEqual([]);
  expect((await call('getKeyMetrics')).files).toEqual({ unsent: 0, success: 0, error: 0, received: 0 });
});

test('a refusal names both kinds of file, and proof of delivery outlives the port', async () => {
  const { call, refusal, folderPort, queue } = await operationKit({ engine: true });
  const { receivePath } = await folderPort('a', { automation: { send: 'off' } });
  const delivered = await queue('a', 'invoice', 'x', { idempotencyKey: 'key' });
  await call('sendFiles', { portId: 'a' });
  await queue('a', 'waiting');
  for (const name of 'vwxyz') await writeFile(join(receivePath, name), name);
  await call('receiveFiles', { portId: 'a' });

  expect(await call('previewPortDeletion', { id: 'a' })).toEqual({
    unsent: 1,
    error: 0,
    uncollected: 5,
    kept: 1,
    forwarders: [],
  });
  expect((await refusal('deletePort', { id: 'a' })).message).toMatch(/1 file that is Unsent.*5 received files/);
  await call('deletePort', { id: 'a', discardFiles: true });
  const onlyProof = { unsent: 0, success: 1, error: 0, received: 0 };
  expect((await call('listFiles', { portId: 'a' })).items).toMatchObject([{ id: delivered.id, status: 'success' }]);
  expect((await call('listFiles', { portId: 'a', status: 'error' })).items).toEqual([]);
  expect(await call('countFiles', { portId: 'a' })).toEqual(onlyProof);

  await folderPort('a', { automation: { send: 'off' } });
  expect((await call('getPort', { id: 'a' })).status.files).toEqual(onlyProof);
  expect((await queue('a', 'invoice', 'x', { idempotencyKey: 'key' })).id).not.toBe(delivered.id);
  await call('deletePort', { id: 'a', discardFiles: true });
  await call('deleteFile', { id: delivered.id });
  expect((await call('getKeyMetrics')).files).toEqual({ ...onlyProof, success: 0 });
  expect(await refusal('listFiles', { portId: 'a' })).toMatchObject({ code: 'port-not-found' });
});
