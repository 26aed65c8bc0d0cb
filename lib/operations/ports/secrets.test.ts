import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { endpointOf, requirePort } from '@/db/ports/load';
import { startHttpPartner } from '@/e2e/servers/http-partner';
import { operationKit } from '@/e2e/support/operation-kit';

const mask = '********';
const http = {
  url: 'https://partner.invalid/{name}?key=SECRET1&key=SECRET2&as={name}&c2VjcmV0==',
  headers: { 'X-Key': 'SECRET3', 'Content-Type': 'text/csv' },
  auth: { type: 'basic', username: 'u', password: 'SECRET4' },
};

async function withPort(type, settings, options = {}) {
  const kit = await operationKit(options);
  const { read, vault } = kit.store;
  return {
    ...kit,
    port: await kit.call('createPort', { id: 'a', type, settings }),
    stored: async () => endpointOf(vault, await requirePort(read, 'a')).settings,
    save: (patch) => kit.call('savePort', { id: 'a', settings: patch }),
    refused: async (patch, name = 'savePort') =>
      Object.keys((await kit.refusal(name, { id: 'a', settings: patch })).fields),
  };
}

test('settings that are sent back as they were shown keep their secrets', async () => {
  const { port, stored, save, refused } = await withPort('http', http);
  expect(port.secretsSet).toEqual(['auth.password']);
  expect(port.settings).toMatchObject({
    url: `https://partner.invalid/{name}?key=${mask}&key=${mask}&as={name}&${mask}`,
    headers: { 'X-Key': mask, 'Content-Type': 'text/csv' },
  });
  await save(port.settings);
  await save({ auth: { username: 'u', password: mask } });
  expect(await stored()).toMatchObject(http);
  await save({ headers: { 'x-key:': mask, 'X-New': 'n' } });
  expect((await stored()).headers).toEqual({ 'x-key': 'SECRET3', 'X-New': 'n' });
  expect(await refused({ headers: { 'X-Other': mask } })).toEqual(['settings.headers']);
});

test('null or an empty text unsets a secret, and another way of logging in drops the old one', async () => {
  const { stored, save } = await withPort('http', http);
  expect((await save({ auth: { password: null } })).secretsSet).toEqual([]);
  await save({ auth: { type: 'bearer', token: 't' } });
  expect((await stored()).auth).toEqual({ type: 'bearer', token: 't' });
  expect((await save({ auth: { token: '' } })).secretsSet).toEqual([]);
});

test('a new URL needs every secret that would go to it again', async () => {
  const { refused, save, call, stored } = await withPort('http', http);
  const url = `https://other.invalid/?key=${mask}`;
  const all = ['settings.url', 'settings.auth.password', 'settings.headers'];
  expect(await refused({ url })).toEqual(all);
  expect(await refused({ url }, 'testPort')).toEqual(all);
  expect(await refused({ receiveUrl: 'https://other.invalid/' })).toEqual(all.slice(1));
  const imported = await call('importPorts', {
    text: JSON.stringify([{ id: 'a', type: 'http', settings: { url } }]),
    preview: true,
  });
  expect(imported.ports[0].missingSettings.toSorted()).toEqual(all.toSorted());

  await save({ url: 'https://u:new@other.invalid/', headers: {} });
  expect((await stored()).auth.password).toBe('new');
});

test('an edit on the same origin keeps the secrets', async () => {
  const { save, stored } = await withPort('http', http);
  await save({ url: `https://PARTNER.invalid:443/v2?key=${mask}`, receiveUrl: 'https://partner.invalid/out' });
  expect(await stored()).toMatchObject({ ...http, url: 'https://PARTNER.invalid:443/v2?key=SECRET1' });
});

test('a private key is kept for a new host', async () => {
  const { call, save } = await withPort('sftp', { host: 'partner.invalid' });
  const { publicKey } = await call('generatePortKey', { id: 'a' });
  expect(await save({ host: 'other.invalid' })).toMatchObject({ publicKey, secretsSet: ['privateKey'] });
});

test('a pasted address replaces what is saved, but not what is given beside it', async () => {
  const { save, stored } = await withPort('ftp', {
    host: 'a.invalid',
    username: 'old',
    password: 'x',
    sendPath: '/old',
  });
  await save({ host: 'ftps://new:12#34@b.invalid:990/in', tcpPort: 2121, tls: 'explicit' });
  expect(await stored()).toMatchObject({
    host: 'b.invalid',
    tcpPort: 2121,
    tls: 'explicit',
    username: 'new',
    password: '12#34',
    sendPath: '/in',
  });
});

test('two headers of one name are refused', async () => {
  const { refused } = await withPort('http', http);
  expect(await refused({ headers: { 'X-A': '1', 'X-A ': '2' } })).toEqual(['settings.headers']);
});

test('a viewer gets only the scheme and host of a URL, even if the partner repeats its path', async () => {
  const partner = await startHttpPartner();
  onTestFinished(() => partner.stop());
  const { call, queue, idle } = await withPort(
    'http',
    { url: `${partner.url}/hooks/plainkey/{name}` },
    { engine: true },
  );
  for (const status of [200, 404]) {
    partner.script = ({ path }) => ({ status, body: `<pre>POST ${path}</pre>` });
    await queue('a', `${status}.txt`);
    await idle();
  }
  const reads = ['listPorts', 'listFiles', 'listApplicationLog', 'listTransactionLog'];
  const answersTo = async (role) => JSON.stringify(await Promise.all(reads.map((name) => call(name, {}, role))));
  expect(await answersTo('operator')).toContain('plainkey');
  expect(await answersTo('viewer')).not.toContain('plainkey');
  for (const log of ['Application', 'Transaction'])
    expect(await text((await call(`export${log}Log`, {}, 'viewer')).body)).not.toContain('plainkey');
  expect((await call('getPort', { id: 'a' }, 'viewer')).settings.url).toBe(partner.url);
});

test.each([
  ['sftp', { host: 'other.invalid' }],
  ['sftp', { tcpPort: 2222 }],
  ['sftp', { host: 'sftp://partner.invalid:2222' }],
  ['ftp', { tls: 'none' }],
])('on %s, %o needs the password again', async (type, change) => {
  const { refused, save, stored } = await withPort(type, { host: 'partner.invalid', password: 'old' });
  await save({ host: ' PARTNER.invalid ', sendPath: '/in' });
  expect((await stored()).password).toBe('old');
  expect(await refused(change)).toEqual(['settings.password']);
  expect(await refused({ ...change, password: mask })).toEqual(['settings.password']);
  await save({ ...change, password: 'new' });
});

test('no secret is in an answer, a log or the data directory, even if the partner echoes it', async () => {
  const partner = await startHttpPartner();
  onTestFinished(() => partner.stop());
  partner.script = ({ path, headers }) => ({
    status: 500,
    body: `${path} ${headers['x-key']} ${headers.authorization}`,
  });
  const url = `http://u:SECRET5@127.0.0.1:${partner.tcpPort}/in?key=SECRET1&SECRET2`;
  const kit = await withPort('http', { url, headers: http.headers }, { engine: true });
  const { call, refusal, store } = kit;
  const file = await kit.queue('a', 'x');
  await kit.advance(600);
  expect(partner.requests[0].path).toBe('/in?key=SECRET1&SECRET2');

  const others = [
    { id: 'sftp', type: 'sftp', settings: { host: 'sftp://u:SECRET6@partner.invalid', passphrase: 'SECRET7' } },
    { id: 's3', type: 's3', settings: { bucket: 'orders', accessKeyId: 'id', secretAccessKey: 'SECRET8' } },
  ];
  const changed = [
    { id: 'a', type: 'http', settings: { auth: { password: 'SECRET9' }, headers: { 'X-Key': 'SECRET0' } } },
  ];
  const answers = [
    kit.port,
    await call('testPort', { id: 'a' }),
    await call('getFile', { id: file.id }),
    await call('listBackoffGroups'),
    await call('listCycles', { portId: 'a' }),
    await call('listBackoffPeriods', { portId: 'a' }),
    await call('importPorts', { text: JSON.stringify([...others, ...changed]) }),
    await call('generatePortKey', { id: 'sftp' }),
    await call('listPorts'),
    await call('exportPorts'),
    await refusal('savePort', {
      id: 'a',
      settings: { url: 'gopher://u:SECRET1@x', headers: { 'X-Key: SECRET3': '' } },
    }),
    await refusal('savePort', { id: 'sftp', settings: { privateKey: 'SECRET1' } }),
    await refusal('importPorts', { text: '{"password": SECRET1}' }),
  ];
  for (const log of ['Application', 'Transaction', 'Audit'])
    answers.push(await text((await call(`export${log}Log`)).body));
  for (const table of Object.keys(store.read.t)) answers.push(await kit.rowsOf(table));
  for (const entry of await readdir(store.dataDir, { withFileTypes: true })) {
    if (entry.isFile()) answers.push(await readFile(join(store.dataDir, entry.name), 'latin1'));
  }
  expect(answers[6].applied).toBe(true);
  expect(JSON.stringify(answers).match(/SECRET\d|PRIVATE KEY-/)).toBeNull();
});

test('a key in a URL’s path, or a bare one in its query, is masked wherever the URL or the partner shows it', async () => {
  const partner = await startHttpPartner();
  onTestFinished(() => partner.stop());
  partner.script = ({ path }) => ({ status: 200, body: `Took ${path}` });
  const [key, bare] = ['T0k3nT0k3nT0k3nT0k3n', 'c2VjcmV0c2VjcmV0cw=='];
  const url = `${partner.url}/purchase-orders-2027-v2/${key}/{name}?${bare}`;
  const { port, save, stored, call, engine } = await withPort('http', { url }, { engine: true });
  expect(port.settings.url).toBe(`${partner.url}/purchase-orders-2027-v2/${mask}/{name}?${mask}`);
  await save(port.settings);
  expect((await stored()).url).toBe(url);

  const { id } = await call('queueFile', { portId: 'a', name: 'a.txt', body: ReadableStream.from([Buffer.from('a')]) });
  await engine.idle();
  expect(await call('getFile', { id })).toMatchObject({
    location: `${partner.url}/purchase-orders-2027-v2/${mask}/a.txt`,
    reply: '200 Took /purchase-orders-2027-v2/***/a.txt?***',
  });
});
