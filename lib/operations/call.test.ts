import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bodyOf, operationKit } from '@/e2e/support/operation-kit';
import { contract } from '@/lib/model/contract';
import { activityOperations } from '@/lib/model/contract/activity';
import { fileOperations } from '@/lib/model/contract/files';
import { portOperations } from '@/lib/model/contract/ports';
import { portTypes } from '@/lib/model/port-types';

const runs = { seed: 20_270_301, numRuns: 300 };
const anyText = fc.oneof(
  fc.string({ unit: 'binary' }),
  fc.string(),
  fc.constantFrom('\0', '\ud800', '********', '__proto__'),
);
const anyValue = fc.oneof(anyText, fc.integer(), fc.double(), fc.jsonValue({ maxDepth: 2 }));
const someOf = (names, value = anyValue) =>
  fc.dictionary(fc.constantFrom(...names), value, { maxKeys: 2, noNullPrototype: true });

/** A fault would fail the test by itself. This also wants each refusal in words. */
const settled = (call) =>
  call.catch(({ kind, message }) => {
    expect(kind).not.toBe('internal');
    expect(message).not.toMatch(/^errors\.|fields\.[a-z]+/);
  });

test('the role is checked before the input', async () => {
  const { refusal } = await operationKit();
  expect(await refusal('createPort', { nonsense: 1 }, null)).toMatchObject({ kind: 'unauthenticated' });
  expect(await refusal('createPort', { nonsense: 1 }, 'viewer')).toMatchObject({
    kind: 'forbidden',
    message: 'This needs the operator or admin role.',
  });
});

test('field errors come by dotted path, in the caller’s language, and the message names them', async () => {
  const { refusal } = await operationKit();
  const input = {
    id: 'a',
    type: 'sftp',
    settings: { tcpPort: 70_000, hots: 'x', ifExists: 'skip' },
    automation: { receiveSchedule: { cron: 'daily' } },
  };
  const english = await refusal('createPort', input);
  expect(english.fields).toEqual({
    'settings.host': 'This is required.',
    'settings.tcpPort': 'Enter 65,535 or less.',
    'settings.ifExists': 'Choose one of: fail, overwrite, rename.',
    'settings.hots': 'There is no such field. Check its spelling.',
    'automation.receiveSchedule.cron': expect.stringContaining('cron pattern'),
  });
  expect(english.message).toContain('settings.tcpPort: Enter 65,535 or less.');
  expect((await refusal('createPort', input, 'admin', { locale: 'zh' })).fields['settings.host']).toBe(
    '此项为必填项。',
  );
  const auth = await refusal('createPort', { id: 'a', type: 'http', settings: { auth: { type: 'ntlm' } } });
  expect(auth.fields).toEqual({ 'settings.auth.type': 'Choose one of: none, basic, bearer, oauth2.' });
});

test('an unforeseen error is reported, and the caller learns nothing of it', async () => {
  const { refusal, store, faults, folderPort } = await operationKit();
  await folderPort('a');
  await store.write(({ q, t }) => q.update(t.ports).set({ sealedSettings: 'damaged' }));
  expect(await refusal('savePort', { id: 'a' })).toMatchObject({
    kind: 'internal',
    message: 'Something went wrong in Breakwater. The server’s log has the details.',
  });
  expect(faults.splice(0)).toHaveLength(1);
});

test('any name is queued as it is, or refused in words', async () => {
  const { call, folderPort } = await operationKit();
  await folderPort('a');
  const property = fc.asyncProperty(anyText, fc.option(anyText, { nil: undefined }), async (name, idempotencyKey) => {
    const file = await settled(call('queueFile', { portId: 'a', name, body: bodyOf('x'), idempotencyKey }));
    if (file && !idempotencyKey) expect((await call('getFile', { id: file.id })).name).toBe(name);
    await settled(call('listFiles', { search: name }));
  });
  await fc.assert(property, runs);
});

test('any schedule is saved with a next run, or refused in words', async () => {
  const { call, folderPort } = await operationKit();
  await folderPort('a');
  const part = fc.constantFrom(
    '*',
    '*',
    '*',
    '*',
    '0',
    '1',
    '2',
    '31',
    '*/7',
    '*/0',
    '5-1',
    'L',
    '?',
    '1#5',
    'MON',
    '99',
  );
  const cron = fc.array(part, { minLength: 4, maxLength: 7 }).map((parts) => parts.join(' '));
  const schedule = fc.oneof(
    fc.record({ cron, timeZone: fc.constantFrom('UTC', 'America/New_York', ' asia/shanghai', '+08:00', 'Mars', '') }),
    someOf(['everySeconds', 'cron', 'timeZone']),
  );
  const property = fc.asyncProperty(schedule, async (sendSchedule) => {
    const port = await settled(call('savePort', { id: 'a', automation: { send: 'scheduled', sendSchedule } }));
    if (port) expect(port.status.send.nextRunAt).toMatch(/Z$/);
  });
  await fc.assert(property, runs);
});

test.each([
  ['folder', {}],
  ['http', { url: 'https://partner.invalid/in?key=k', auth: { type: 'bearer', token: 't' } }],
  ['sftp', { host: 'partner.invalid', password: 'p' }],
  ['ftp', { host: 'partner.invalid', password: 'p' }],
  ['s3', { bucket: 'orders', accessKeyId: 'id', secretAccessKey: 's' }],
])('any settings of a %s port are saved, or refused in words', async (type, settings) => {
  const { call } = await operationKit();
  await call('createPort', { id: 'a', type, settings });
  const value = fc.oneof(anyValue, someOf(['type', 'token', 'X-Key']));
  const property = fc.asyncProperty(someOf(Object.keys(portTypes[type].fields.shape), value), async (patch) => {
    await settled(call('savePort', { id: 'a', settings: patch }));
  });
  await fc.assert(property, runs);
});

test('no body makes an operation on ports, files or logs fail unforeseen', async () => {
  const { call, folderPort, queue } = await operationKit();
  await folderPort('a');
  const file = await queue('a', 'x');
  const times = ['0000-01-01T00:00:00+14:00', '9999-12-31T23:59:59-12:00', '2027-03-01T09:00:00Z'];
  const value = fc.oneof(anyValue, fc.constantFrom('a', file.id, [], [file.id], ...times));
  for (const name of Object.keys({ ...portOperations, ...fileOperations, ...activityOperations })) {
    // Random settings are no partner to connect to.
    if (name === 'testPort') continue;
    const keys = Object.keys(contract[name].input.shape);
    const likely = Object.entries({ id: 'a', portId: 'a', reason: 'r', until: times[1] }).filter(([key]) =>
      keys.includes(key),
    );
    const property = fc.asyncProperty(someOf([...keys, 'other'], value), async (input) => {
      await settled(call(name, { ...Object.fromEntries(likely), ...input }));
    });
    await fc.assert(property, { ...runs, numRuns: 80 });
  }
});
