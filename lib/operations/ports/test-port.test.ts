import { expect, onTestFinished, test } from 'vitest';
import { freePort } from '@/e2e/servers/free-port';
import { hasOpenSsh, startOpenSsh } from '@/e2e/servers/openssh';
import { operationKit } from '@/e2e/support/operation-kit';

const resultsOf = ({ stages }) => stages.map(({ stage, result }) => `${stage} ${result}`);

test('a test shows where it stopped, and leaves a backoff as it is', async () => {
  const { call, pausedPorts, root } = await operationKit({ engine: true });
  const refused = await call('testPort', { type: 'http', settings: { url: `http://127.0.0.1:${await freePort()}/` } });
  expect(refused).toMatchObject({ ok: false, cause: { code: 'connection-refused' } });
  expect(resultsOf(refused)).toEqual(['name passed', 'connect failed', 'login not-reached']);

  await pausedPorts('a');
  const before = await call('getPort', { id: 'a' });
  expect(resultsOf(await call('testPort', { id: 'a' }))).toEqual(['folder failed']);
  expect((await call('testPort', { id: 'a', settings: { sendPath: root, receivePath: null } })).ok).toBe(true);
  expect(await call('getPort', { id: 'a' })).toEqual(before);
});

test.runIf(hasOpenSsh)('an unknown host key is shown and trusted, and a generated key logs in', async () => {
  const server = await startOpenSsh();
  onTestFinished(() => server.dispose());
  const { call } = await operationKit();
  await call('createPort', { id: 'a', type: 'sftp', settings: { ...server.settings, hostKeys: [], privateKey: '' } });
  const { publicKey, secretsSet } = await call('generatePortKey', { id: 'a' });
  expect(secretsSet).toEqual(['privateKey']);

  const unknown = await call('testPort', { id: 'a' });
  expect(resultsOf(unknown).slice(2)).toEqual(['secure failed', 'login not-reached', 'folder not-reached']);
  const trusted = await call('trustHostKey', { id: 'a', fingerprint: unknown.cause.offeredHostKey });
  expect(trusted.settings.hostKeys).toEqual(server.settings.hostKeys);
  expect((await call('testPort', { id: 'a' })).cause.code).toBe('login');
  await server.authorize(publicKey);
  expect((await call('testPort', { id: 'a' })).ok).toBe(true);
});
