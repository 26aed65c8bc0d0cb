import { expect, test } from 'vitest';
import { payload } from '@/e2e/servers/as2-openssl';
import { password, startConnectProxy } from '@/e2e/servers/connect-proxy';
import { startHttpPartner } from '@/e2e/servers/http-partner';
import { forTest } from '@/e2e/servers/transport-kit';
import { addMailbox, addReceiver } from '@/e2e/support/alert-rig';
import { as2Rig, asksForMdn, sealed } from '@/e2e/support/as2-rig';
import { httpRig, minutes } from '@/e2e/support/engine-rig';
import { operationKit } from '@/e2e/support/operation-kit';

const resultsOf = ({ stages }) => stages.map(({ stage, result }) => `${stage} ${result}`);

test('a port follows each change of the global proxy, unless it says none', async () => {
  const [first, second] = [await forTest(startConnectProxy()), await forTest(startConnectProxy())];
  const rig = await httpRig();
  const counts = [];
  for (const change of [{ proxy: first.url }, { proxy: second.url }, { proxyBypass: '127.0.0.1' }]) {
    await rig.run('saveSettings', change);
    await rig.queue(`${counts.length}.txt`);
    counts.push([first.targets.length, second.targets.length, rig.partner.connections]);
  }
  expect(counts).toEqual([
    [1, 0, 1],
    [1, 1, 2],
    [1, 1, 3],
  ]);
  await rig.run('saveSettings', { proxyBypass: '' });
  await rig.save({ settings: { proxy: 'none' } });
  await rig.queue('direct.txt');
  expect([second.targets.length, rig.delivered().length]).toEqual([1, 4]);
});

test('a transfer that hangs on the old proxy goes again through the new one', async () => {
  const [first, second] = [await forTest(startConnectProxy()), await forTest(startConnectProxy())];
  const rig = await httpRig();
  await rig.run('saveSettings', { proxy: first.url });
  rig.partner.script = () => (second.targets.length > 0 ? undefined : 'hang');
  await rig.upload('a.txt');
  await expect.poll(() => rig.offers()).toEqual(['a.txt']);
  await rig.run('saveSettings', { proxy: second.url });
  await rig.pass(minutes(10));
  expect(rig.delivered()).toEqual(['a.txt']);
});

test.each([
  ['is down', (proxy) => proxy.stop(), 'proxy'],
  ['refuses the login', (proxy) => Object.assign(proxy, { status: 407 }), 'proxy-login'],
])('a proxy that %s is one outage, which a new proxy ends', async (_, fail, code) => {
  const { call, queue, advance, idle, pausedPorts } = await operationKit({ engine: true });
  const [broken, good] = [await forTest(startConnectProxy()), await forTest(startConnectProxy())];
  const partner = await forTest(startHttpPartner());
  await fail(broken);
  await call('saveSettings', { proxy: broken.url });
  for (const id of ['a', 'b']) {
    await call('createPort', { id, type: 'http', settings: { url: `http://${id}.invalid:${partner.tcpPort}/` } });
    await queue(id, `${id}.txt`);
  }
  await pausedPorts('folder');
  const [group] = (await call('listBackoffGroups')).groups;
  expect(group).toMatchObject({ host: broken.address, portCount: 2, cause: { code } });
  expect(group.cause.message).toContain(`The proxy ${broken.address}`);
  expect(resultsOf(await call('testPort', { id: 'a' }))).toEqual([
    'proxy failed',
    'connect not-reached',
    'login not-reached',
  ]);

  await call('saveSettings', { proxy: good.url });
  await idle();
  await advance(1);
  expect(partner.delivered).toHaveLength(2);
  expect((await call('listBackoffGroups')).groups).toMatchObject([{ ports: [{ id: 'folder' }] }]);
});

test('the early check goes through the proxy', async () => {
  const proxy = await forTest(startConnectProxy());
  const rig = await httpRig({ backoffPolicy: { resumeEarly: true } });
  await rig.run('saveSettings', { proxy: proxy.url });
  await proxy.stop();
  await rig.queue('a.txt');
  await rig.pass(minutes(15));
  expect([rig.partner.connections, (await rig.status()).backoff.length]).toEqual([0, 1]);
  await proxy.start();
  await rig.pass(minutes(1));
  expect(rig.delivered()).toEqual(['a.txt']);
});

test.each([
  [403, 'proxy-forbidden', 'proxy'],
  [503, 'proxy-no-route', 'connect'],
  [400, 'proxy-protocol', 'proxy'],
  ['hang', 'proxy-timeout', 'connect'],
])('the answer %s to CONNECT is %s for every protocol', async (status, reason, stage) => {
  const { call } = await operationKit();
  const proxy = Object.assign(await forTest(startConnectProxy()), { status });
  const host = 'partner.invalid';
  const ports = { http: { url: host }, sftp: { host }, ftp: { host }, s3: { endpoint: host, bucket: 'b' } };
  const check = async ([type, settings]) => {
    const automation = status === 'hang' ? { timeoutSeconds: 2 } : {};
    await call('createPort', { id: type, type, settings: { ...settings, proxy: proxy.url }, automation });
    const outcome = await call('testPort', { id: type });
    expect(outcome.cause).toMatchObject({ reason, proxy: proxy.address });
    expect(resultsOf(outcome)).toContain(`${stage} failed`);
  };
  await Promise.all(Object.entries(ports).map(check));
});

test('the token request and a redirected download take the proxy', async () => {
  const proxy = await forTest(startConnectProxy());
  const [issuer, store] = [await forTest(startHttpPartner()), await forTest(startHttpPartner())];
  issuer.script = () => ({ status: 200, body: '{"access_token":"abc"}' });
  store.offered = { name: 'a.txt', bytes: Buffer.from('a') };
  const rig = await httpRig({ settings: { auth: { type: 'oauth2', tokenUrl: issuer.url, clientId: 'id' } } });
  rig.partner.script = () => ({ status: 302, headers: { location: store.url } });
  await rig.run('saveSettings', { proxy: proxy.url });
  await rig.receive();
  expect(await rig.files()).toMatchObject([{ name: 'a.txt' }]);
  expect(proxy.targets).toEqual([issuer, rig.partner, store].map(({ tcpPort }) => `127.0.0.1:${tcpPort}`));
});

test('an AS2 message and an asynchronous receipt take the proxy', async () => {
  const proxy = await forTest(startConnectProxy());
  const rig = await as2Rig();
  await rig.run('saveSettings', { proxy: proxy.url });
  await rig.queue('a.edi');
  expect([proxy.targets.length, (await rig.file()).status]).toEqual([1, 'success']);
  await rig.post(sealed(payload('ISA')), { ...asksForMdn, 'Receipt-Delivery-Option': `${rig.partner.http.url}/mdn` });
  await rig.pass(minutes(1));
  expect([proxy.targets.length, rig.partner.mdns.length]).toEqual([2, 1]);
});

test('alerts take the proxy, and name it when it is down', async () => {
  const app = await operationKit();
  const proxy = await forTest(startConnectProxy());
  await app.call('saveSettings', { proxy: proxy.url });
  const receivers = [await addReceiver(app)];
  for (const tls of ['none', 'starttls', 'implicit']) receivers.push(await addMailbox(app, { tls }));
  const testAll = () => Promise.all(receivers.map(({ channel }) => app.call('testAlertChannel', { id: channel.id })));
  expect(await testAll()).toEqual(Array(4).fill({ ok: true }));
  expect(proxy.targets).toHaveLength(4);
  await proxy.stop();
  for (const { message } of await testAll()) expect(message).toContain(`the proxy: ${proxy.address}`);
});

test('the password is never shown or stored in clear, and is kept only for its own proxy', async () => {
  const { call, refusal, rowsOf } = await operationKit();
  const proxy = await forTest(startConnectProxy());
  const { url } = await forTest(startHttpPartner());
  const masked = `http://office:********@${proxy.address}`;
  expect((await call('saveSettings', { proxy: proxy.url })).proxy).toBe(masked);
  await call('saveSettings', { proxy: masked });
  await call('createPort', { id: 'a', type: 'http', settings: { url } });
  expect((await call('testPort', { id: 'a' })).ok).toBe(true);
  expect((await call('savePort', { id: 'a', settings: { proxy: proxy.url } })).settings.proxy).toBe(masked);
  await call('savePort', { id: 'a', settings: { proxy: masked, method: 'PUT' } });
  expect(resultsOf(await call('testPort', { id: 'a' })).slice(0, 2)).toEqual(['proxy passed', 'connect passed']);

  const elsewhere = 'http://office:********@127.0.0.1:1';
  expect((await refusal('saveSettings', { proxy: elsewhere })).fields).toHaveProperty('proxy');
  expect((await refusal('savePort', { id: 'a', settings: { proxy: elsewhere } })).fields).toHaveProperty([
    'settings.proxy',
  ]);
  const answers = ['getSettings', 'listPorts', 'exportPorts', 'listAuditLog'].map((name) => call(name, {}));
  const seen = JSON.stringify(await Promise.all([...answers, ...['facts', 'ports', 'auditLog'].map(rowsOf)]));
  for (const form of [password, encodeURIComponent(password)]) expect(seen).not.toContain(form);
  expect(seen).toMatch(/Proxy address [\w ]+ → http:..office:\*{8}@/);
});

test('a partner’s password is not kept for a new proxy of the port', async () => {
  const { call, refusal } = await operationKit();
  await call('createPort', {
    id: 'a',
    type: 'ftp',
    settings: { host: 'partner.invalid', username: 'u', password: 'p' },
  });
  expect((await call('savePort', { id: 'a', settings: { proxy: 'none' } })).secretsSet).toEqual(['password']);
  const { fields } = await refusal('savePort', { id: 'a', settings: { proxy: 'socks5://127.0.0.1:1' } });
  expect(Object.keys(fields)).toEqual(['settings.password']);
});
