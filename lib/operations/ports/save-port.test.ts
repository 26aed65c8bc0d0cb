import { symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { operationKit } from '@/e2e/support/operation-kit';
import { contract } from '@/lib/model/contract';

const url = 'https://partner.invalid/in';
const httpPort = (id, more = {}) => ({ id, type: 'http', settings: { url }, ...more });

test('a new port has the defaults, and answers as the contract says', async () => {
  const { call, refusal } = await operationKit();
  const port = await call('createPort', httpPort(' 订单-1 '));
  expect(contract.getPort.output.parse(port)).toEqual(port);
  expect(port).toMatchObject({
    id: '订单-1',
    automation: { send: 'immediate', retryIntervalSeconds: 300, maxAttempts: 8, forwardTo: null },
    backoffPolicy: {},
    status: { state: 'idle', backoff: [], files: { unsent: 0 }, policy: { threshold: 3 } },
  });
  expect(await refusal('createPort', httpPort('订单-1'))).toMatchObject({
    kind: 'conflict',
    fields: { id: expect.any(String) },
  });
});

test('a save merges field by field, replaces a schedule whole, and unsets with null', async () => {
  const { call } = await operationKit();
  const automation = { send: 'scheduled', sendSchedule: { everySeconds: 60 }, maxAttempts: 2, timeoutSeconds: 5 };
  await call(
    'createPort',
    httpPort('a', { automation, backoffPolicy: { threshold: 5, stepSeconds: 60 }, contact: 'Desk' }),
  );
  const port = await call('savePort', {
    id: 'a',
    settings: { method: 'put' },
    automation: { sendSchedule: { cron: '0 2 * * *' }, timeoutSeconds: null },
    backoffPolicy: { threshold: null },
  });
  expect(port).toMatchObject({ revision: 2, contact: 'Desk', settings: { url, method: 'PUT' } });
  expect(port.automation).toMatchObject({ maxAttempts: 2, timeoutSeconds: 60 });
  expect(port.automation.sendSchedule).toEqual({ cron: '0 2 * * *', timeZone: 'UTC' });
  expect(port.backoffPolicy).toEqual({ stepSeconds: 60 });
  expect(await call('savePort', { id: 'a', contact: null })).toMatchObject({ contact: '' });
});

test('an empty save ends a backoff, and one that fails validation changes nothing', async () => {
  const { call, refusal, pausedPorts, idle } = await operationKit({ engine: true });
  const [folders] = await pausedPorts('a');
  const paused = await call('getPort', { id: 'a' });
  expect(paused.status).toMatchObject({
    state: 'paused',
    send: { lastResult: 'failed', nextRunAt: '2027-03-01T09:10:00.000Z' },
    backoff: [{ instance: 'main', failures: 3, resumeAt: '2027-03-01T09:10:00.000Z', nextPauseSeconds: 7200 }],
    oldestUnsentAt: '2027-03-01T08:00:00.000Z',
  });
  await refusal('savePort', { id: 'a', description: 'new', automation: { maxAttempts: -1 } });
  await refusal('savePort', { id: 'a', type: 'http' });
  expect(await call('getPort', { id: 'a' })).toEqual(paused);

  await folders.mount();
  expect((await call('savePort', { id: 'a' }, 'operator')).status.backoff).toEqual([]);
  await idle();
  expect((await call('getPort', { id: 'a' })).status.files).toMatchObject({ unsent: 0, success: 1 });
});

test('saves made at once all count, unless they name the revision that they began from', async () => {
  const { call } = await operationKit();
  await call('createPort', httpPort('a'));
  const patches = [
    { contact: 'c' },
    { description: 'd' },
    { automation: { maxAttempts: 1 } },
    { automation: { concurrency: 2 } },
  ];
  await Promise.all(patches.map((patch) => call('savePort', { id: 'a', ...patch })));
  const port = await call('getPort', { id: 'a' });
  expect(port).toMatchObject({
    revision: 5,
    contact: 'c',
    description: 'd',
    automation: { maxAttempts: 1, concurrency: 2 },
  });

  const rivals = await Promise.allSettled(
    ['x', 'y'].map((contact) => call('savePort', { id: 'a', revision: 5, contact })),
  );
  expect(rivals.map(({ reason }) => reason?.code).sort()).toEqual(['port-changed', undefined]);
});

test('only an admin points a port at a local folder, and never at the data directory', async () => {
  const { call, refusal, folderPort, root, store } = await operationKit();
  const { sendPath } = await folderPort('a');
  const settings = { sendPath: root };
  for (const [name, input] of [
    ['createPort', { id: 'b', type: 'folder', settings }],
    ['savePort', { id: 'a', settings }],
    ['duplicatePort', { id: 'a', newId: 'b' }],
    ['testPort', { id: 'a', settings }],
    ['testPort', { type: 'folder', settings }],
  ]) {
    expect(await refusal(name, input, 'operator')).toMatchObject({ kind: 'forbidden', code: 'folder-needs-admin' });
  }
  const text = JSON.stringify({ ports: [{ id: 'a', type: 'folder', settings }] });
  expect(await call('importPorts', { text }, 'operator')).toMatchObject({
    applied: false,
    ports: [{ action: 'invalid' }],
  });
  await call('savePort', { id: 'a', settings: { sendPath: `${sendPath}/`, ifExists: 'rename' } }, 'operator');
  expect((await call('testPort', { id: 'a' }, 'operator')).ok).toBe(true);

  await symlink(store.dataDir, join(root, 'link'));
  for (const receivePath of [store.dataDir, join(root, 'link', 'payloads')]) {
    const { fields } = await refusal('savePort', { id: 'a', settings: { receivePath } });
    expect(fields['settings.receivePath']).toContain('data directory');
  }
});

test('a schedule needs its direction’s path', async () => {
  const { refusal } = await operationKit();
  const every = { everySeconds: 5 };
  const automation = { send: 'scheduled', sendSchedule: every, receiveSchedule: every };
  const { fields } = await refusal('createPort', { id: 'a', type: 'http', settings: {}, automation });
  expect(Object.keys(fields)).toEqual(['automation.send', 'automation.receiveSchedule']);
});

test('a forward always has a port that can send', async () => {
  const { call, refusal } = await operationKit();
  await call('createPort', httpPort('a'));
  await call('createPort', httpPort('mute', { settings: {} }));
  for (const forwardTo of ['a', 'mute', 'missing']) {
    expect((await refusal('savePort', { id: 'a', automation: { forwardTo } })).fields).toHaveProperty([
      'automation.forwardTo',
    ]);
  }
  await call('createPort', httpPort('b', { automation: { forwardTo: 'a' } }));
  expect((await refusal('savePort', { id: 'a', settings: { url: null } })).fields['settings.url']).toContain('from b');
  expect(await refusal('deletePort', { id: 'a', discardFiles: true })).toMatchObject({ code: 'port-forwarded-to' });
});

test('a copy has the secrets, and does not receive', async () => {
  const { call } = await operationKit();
  const settings = { url: `${url}?key=k`, receiveUrl: url, auth: { type: 'bearer', token: 't' } };
  const first = await call(
    'createPort',
    httpPort('a', { settings, automation: { receiveSchedule: { everySeconds: 5 } } }),
  );
  expect(await call('duplicatePort', { id: 'a', newId: 'b' })).toMatchObject({
    id: 'b',
    settings: first.settings,
    secretsSet: ['auth.token'],
    automation: { receiveSchedule: null },
  });
});

test('a partner and a priority stay through other saves, an export and a search', async () => {
  const { call } = await operationKit();
  expect(await call('createPort', httpPort('a'))).toMatchObject({ partner: '', priority: 'normal' });
  await call('savePort', { id: 'a', partner: ' Müller \t GmbH\r\n', priority: 'critical' });
  const kept = { partner: 'Müller GmbH', priority: 'critical' };
  expect(await call('savePort', { id: 'a', contact: 'Desk' })).toMatchObject(kept);
  expect((await call('exportPorts', {})).ports).toMatchObject([kept]);
  expect((await call('listPorts', { search: 'MÜLLER' })).items).toMatchObject([kept]);
  expect(await call('savePort', { id: 'a', partner: null, priority: null })).toMatchObject({
    partner: '',
    priority: 'normal',
  });
});
