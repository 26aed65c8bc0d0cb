import { expect, onTestFinished, test } from 'vitest';
import { certificates } from '@/e2e/servers/certificates';
import { startHttpPartner } from '@/e2e/servers/http-partner';
import { operationKit } from '@/e2e/support/operation-kit';

const key = '0b9c1a52-7d0e-4c57-9a43-5f1e2d3c4b5a';

/** Exports a port from one installation, and imports it into another. */
async function moved(port, options = {}) {
  const [here, there] = [await operationKit(), await operationKit(options)];
  await here.call('createPort', { id: 'a', ...port });
  await there.call('importPorts', { text: JSON.stringify(await here.call('exportPorts')) });
  return {
    ...there,
    missing: async (id = 'a') => (await there.call('getPort', { id })).status.missingSettings,
    save: (settings) => there.call('savePort', { id: 'a', settings }),
  };
}

test('a port does not run, or fail, until the last blank is filled', async () => {
  const partner = await startHttpPartner();
  onTestFinished(() => partner.stop());
  const url = `${partner.url}/q/${key}/upload?format=csv`;
  const settings = { url, receiveUrl: `${partner.url}/out`, auth: { type: 'bearer', token: 't' } };
  const { call, refusal, queue, advance, idle, missing, save } = await moved(
    { type: 'http', settings, automation: { receiveSchedule: { everySeconds: 60 } } },
    { engine: true },
  );
  const file = await queue('a', 'order.csv');
  await save({ url: `${partner.url}/q/${key}/upload?format=********` });
  await advance(600);
  expect(await missing()).toEqual(['settings.url', 'settings.auth.token']);
  for (const name of ['sendFiles', 'receiveFiles'])
    expect(await refusal(name, { portId: 'a' })).toMatchObject({ kind: 'conflict', code: 'port-missing-settings' });
  expect((await call('getPort', { id: 'a' })).status).toMatchObject({
    condition: { kind: 'incomplete' },
    send: { failures: 0, nextRunAt: null },
    receive: { failures: 0, nextRunAt: null },
  });
  expect((await call('getFile', { id: file.id })).waiting.reason).toBe('incomplete');
  expect((await call('listPorts', { state: 'incomplete' })).items).toHaveLength(1);
  await save({ url });
  await advance(600);
  expect(partner.requests).toEqual([]);

  await save({ auth: { token: 't' } });
  await idle();
  expect(await missing()).toEqual([]);
  expect(partner.requests.map(({ path }) => path)).toContain(`/q/${key}/upload?format=csv`);
  expect((await call('getFile', { id: file.id })).status).toBe('success');
});

test('a lost client key is missing, in a copy and a second export too', async () => {
  const { cert, key: clientKey } = certificates().valid;
  const settings = { url: 'https://partner.invalid/', clientCertificate: cert, clientKey };
  const { call, missing } = await moved({ type: 'http', settings });
  await call('duplicatePort', { id: 'a', newId: 'b' });
  expect([await missing(), await missing('b')]).toEqual([['settings.clientKey'], ['settings.clientKey']]);
  expect((await call('exportPorts')).ports[0].settings.clientKey).toBe('********');
});

test('a password is settled by leaving it empty on purpose, or by a key', async () => {
  const port = { type: 'sftp', settings: { host: 'partner.invalid', password: 'p' } };
  const [emptied, keyed] = [await moved(port), await moved(port)];
  await emptied.save({ sendPath: '/in' });
  expect(await emptied.missing()).toEqual(['settings.password']);
  await emptied.save({ password: null });
  await keyed.call('generatePortKey', { id: 'a' });
  expect([await emptied.missing(), await keyed.missing()]).toEqual([[], []]);
});

test.each([
  ['sftp', { host: 'partner.invalid', username: 'u' }, ['settings.password']],
  ['ftp', { host: 'partner.invalid', username: 'anonymous' }, []],
  ['s3', { bucket: 'public' }, []],
  ['s3', { bucket: 'orders', accessKeyId: 'id' }, ['settings.secretAccessKey']],
])('a %s entry %j without masks lacks %j', async (type, settings, missingSettings) => {
  const { call } = await operationKit();
  const { ports } = await call('importPorts', { text: JSON.stringify([{ id: 'a', type, settings }]) });
  expect(ports).toMatchObject([{ missingSettings }]);
});

test('a changed TCP port is imported, and the password is asked for afterwards', async () => {
  const { call } = await operationKit();
  await call('createPort', { id: 'a', type: 'sftp', settings: { host: 'partner.invalid', password: 'p' } });
  const text = JSON.stringify(await call('exportPorts')).replace('"tcpPort":22', '"tcpPort":2222');
  expect(await call('importPorts', { text })).toMatchObject({
    applied: true,
    ports: [{ action: 'update', missingSettings: ['settings.password'] }],
  });
  expect((await call('getPort', { id: 'a' })).secretsSet).toEqual([]);
});
