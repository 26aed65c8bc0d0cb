import { buffer } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { seed, seededFileId } from '@/e2e/bench/seed';
import { operationKit } from '@/e2e/support/operation-kit';
import { contract } from '@/lib/model/contract';

const inChinese = { locale: 'zh', timeZone: 'Asia/Shanghai' };
const messagesOf = (items) => items.map(({ message }) => message);

/** Three failed cycles by 08:10, and a save at 09:05 that lets both files go. */
async function afterOutage(fileName = 'Müller.csv') {
  const kit = await operationKit({ engine: true });
  const [folders] = await kit.pausedPorts('a');
  await kit.queue('a', fileName);
  await kit.advance(55 * 60);
  await folders.mount();
  await kit.call('savePort', { id: 'a' }, 'operator');
  await kit.idle();
  return { ...kit, folders };
}

test('the logs tell an outage, and are searched in the reader’s language', async () => {
  const { everyItem, folders } = await afterOutage();
  const found = async (...request) => messagesOf(await everyItem(...request));
  expect(await found('listApplicationLog', { portId: 'a', limit: 1 })).toEqual([
    'This port has left backoff: its settings were saved (operator@example.com).',
    expect.stringContaining('failed 3 times'),
  ]);
  expect(await found('listApplicationLog', { level: 'warning', search: '退避' }, inChinese)).toHaveLength(1);
  expect(await found('listApplicationLog', { search: '退避' })).toEqual([]);

  const fault = `Could not send. The folder ${folders.sendPath} does not exist.`;
  expect(await found('listTransactionLog', { result: 'failed' })).toEqual([fault, fault, fault]);
  expect(await found('listTransactionLog', { search: 'NOT EXIST', limit: 2 })).toHaveLength(3);
  expect(
    await found('listTransactionLog', { from: '2027-03-01T08:05:00Z', until: '2027-03-01T08:10:00Z' }),
  ).toHaveLength(2);
  expect(await found('listTransactionLog', { search: 'sent MÜLLER.csv.' })).toEqual(['Sent Müller.csv.']);
  expect(await found('listTransactionLog', { search: '已发送', result: 'success' }, inChinese)).toHaveLength(2);
  expect(await found('listTransactionLog', { direction: 'receive' })).toEqual([]);
  expect(await found('listAuditLog', { search: 'operator@' })).toEqual([
    'Cleared the backoff: its settings were saved.',
    'Saved the port, with no change.',
  ]);
});

test('the timeline, the key metrics and the history follow it', async () => {
  const { call } = await afterOutage();
  const read = async (name, input) => contract[name].output.parse(await call(name, input));
  expect((await read('listCycles', { portId: 'a' })).items.map(({ result }) => result)).toEqual([
    'success',
    'failed',
    'failed',
    'failed',
  ]);
  expect((await read('listBackoffPeriods', { portId: 'a' })).items).toMatchObject([
    { startedAt: '2027-03-01T08:10:00.000Z', endedAt: '2027-03-01T09:05:00.000Z', endReason: 'saved', filesWaited: 2 },
  ]);
  expect(await read('getKeyMetrics')).toMatchObject({
    files: { success: 2 },
    oldestUnsentAt: null,
    last24Hours: { sent: 2, failed: 3 },
  });
  const { points } = await read('getHistory', { range: '7d' });
  expect(points).toHaveLength(168);
  expect(points.slice(-3)).toEqual([
    { at: '2027-03-01T07:00:00.000Z', sent: 0, failed: 0, received: 0, backlog: 0, peakBacklog: 0 },
    { at: '2027-03-01T08:00:00.000Z', sent: 0, failed: 3, received: 0, backlog: 2, peakBacklog: 2 },
    { at: '2027-03-01T09:00:00.000Z', sent: 2, failed: 0, received: 0, backlog: 0, peakBacklog: 2 },
  ]);
});

test('an export opens in Excel with its Chinese, and runs no formula', async () => {
  const { call } = await afterOutage('=1+1;"订单"');
  const { name, body } = await call('exportTransactionLog', { search: '订单' }, 'viewer', inChinese);
  const [heading, row, end] = (await buffer(body)).toString().split('\r\n');
  expect(name).toBe('transaction-log-2027-03-01.csv');
  expect(heading).toMatch(/^\ufeff"时间（Asia\/Shanghai）","端口"/);
  expect(row).toContain(`"2027-03-01 17:05:00","a","main","发送","成功","'=1+1;""订单"""`);
  expect(end).toBe('');
});

test('a search and an export reach the far end of a long log', async () => {
  const { call, store, everyItem } = await operationKit();
  await seed(store, { files: 22_000, ports: 2, partnerUrl: 'https://partner.invalid/' });
  for (const filter of [
    { search: '订单-2.edi' },
    { search: seededFileId(2) },
    { fileId: seededFileId(2), portId: 'port-0', result: 'success' },
  ])
    expect(messagesOf(await everyItem('listTransactionLog', filter))).toEqual(['Sent 订单-2.edi.']);
  const { body } = await call('exportTransactionLog', { direction: 'send' });
  expect((await buffer(body)).toString().trim().split('\r\n')).toHaveLength(22_001);
});

test('a search finds the words that a log shows beside its messages', async () => {
  const { call, pausedPorts, folderPort, queue, idle } = await operationKit({ engine: true });
  await pausedPorts('down');
  await folderPort('up');
  await queue('up', 'x');
  await idle();
  const found = async (log, search, locale = 'en') => (await call(log, { search }, 'viewer', { locale })).items.length;
  expect(await found('listApplicationLog', 'warning')).toBe(1);
  expect(await found('listTransactionLog', 'failed')).toBe(3);
  expect(await found('listTransactionLog', 'send success automation')).toBe(1);
  expect(await found('listTransactionLog', '成功 自动化服务', 'zh')).toBe(1);
});

test('the backlog’s peak counts files that came and went within an hour', async () => {
  const { call, folderPort, queue } = await operationKit({ engine: true });
  await folderPort('a', { automation: { send: 'off' } });
  await Promise.all(Array.from({ length: 30 }, (_, index) => queue('a', `${index}`)));
  await call('sendFiles', { portId: 'a' });
  await queue('a', 'one more');
  expect((await call('getHistory')).points.at(-1)).toMatchObject({ backlog: 1, peakBacklog: 30 });
});

test('the audit log names fields and values as the forms do', async () => {
  const { call, folderPort } = await operationKit();
  await folderPort('a');
  await call('savePort', { id: 'a', automation: { retryIntervalSeconds: 9 } });
  await call('saveSettings', {
    backoffPolicy: { stepSeconds: 5 },
    retention: { contentDays: 1 },
    storage: { minFreeBytes: 1024 },
  });
  const [settings, port] = (await call('listAuditLog')).items;
  expect(settings.message).toBe(
    'Changed the global settings: Pause step 1 h → 5 s, Keep file contents for 90 days → 1 day, Space to keep free 256 MiB → 1 KiB.',
  );
  expect(port.message).toBe('Saved the port, and changed Retry interval (5 min → 9 s).');
  for (const { message } of (await call('listAuditLog', {}, 'viewer', { locale: 'zh' })).items)
    expect(message).not.toMatch(/[a-z]{3}/);
});
