import { expect, onTestFinished, test } from 'vitest';
import { freePort } from '@/e2e/servers/free-port';
import { startHttpPartner } from '@/e2e/servers/http-partner';
import { hasOpenSsh, startOpenSsh } from '@/e2e/servers/openssh';
import { startS3Store } from '@/e2e/servers/s3-store';
import { forTest } from '@/e2e/servers/transport-kit';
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

test.each([
  ['checks the token on every method', '/in', 200, 401, 'passed'],
  ['checks the token before the method', '/in', 405, 401, 'passed'],
  ['lacks only the file that we named', '/in/{name}', 404, 401, 'passed'],
  ['takes only POST', '/in', 405, 405, 'not-checked'],
  ['answers anybody', '/in', 200, 200, 'not-checked'],
  ['has no such URL', '/in', 404, 404, 'not-checked'],
  ['has no such URL behind its login', '/in', 404, 401, 'not-checked'],
  ['forbids the request', '/in', 403, 401, 'not-checked'],
  ['refuses the token', '/in', 401, 401, 'failed'],
])('with a server that %s, the login’s result is what was shown', async (_, path, withToken, without, result) => {
  const { call } = await operationKit();
  const partner = await forTest(startHttpPartner());
  partner.script = ({ headers }) => ({ status: headers.authorization ? withToken : without });
  const settings = { url: partner.url + path, auth: { type: 'bearer', token: 'some-token' } };
  const { stages } = await call('testPort', { type: 'http', settings });
  expect(resultsOf({ stages })).toEqual(['name passed', 'connect passed', `login ${result}`]);
  if (result === 'not-checked') expect(stages[2].detail).toContain(`HEAD ${partner.url}/in: ${withToken}`);
});

test('an S3 port without keys has nothing checked', async () => {
  const { call } = await operationKit();
  const settings = { ...(await forTest(startS3Store())).settings, sendPath: 'in' };
  const lastStages = async (more) =>
    resultsOf(await call('testPort', { type: 's3', settings: { ...settings, ...more } })).slice(2);
  expect(await lastStages({})).toEqual(['login passed', 'folder passed']);
  expect(await lastStages({ accessKeyId: '', secretAccessKey: '' })).toEqual([
    'login not-checked',
    'folder not-checked',
  ]);
});
