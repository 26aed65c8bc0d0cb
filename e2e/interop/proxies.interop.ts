import { describe, expect, test } from 'vitest';
import { portTypes } from '@/lib/model/port-types';
import { transportFor } from '@/lib/transports';
import { digests, faultOf, Harness } from '../conformance/harness';
import { certificates } from '../servers/certificates';
import { freePort } from '../servers/free-port';
import { startHttpPartner } from '../servers/http-partner';
import { startOpenSsh } from '../servers/openssh';
import { proxyPassword, startMicrosocks, startTinyproxy } from '../servers/proxies';
import { startS3Store } from '../servers/s3-store';
import { forTest } from '../servers/transport-kit';
import { startVsftpd } from '../servers/vsftpd';
import { addMailbox, addReceiver } from '../support/alert-rig';
import { testApp } from '../support/test-app';

const harnessOf = async (type, settings) =>
  Harness.create({ transport: await transportFor(type), schema: portTypes[type].schema }, settings);

const partners = [
  ['OpenSSH', 'sftp', () => startOpenSsh().then((server) => ({ ...server, stop: server.dispose }))],
  ['vsftpd with explicit TLS', 'ftp', () => startVsftpd()],
  ['vsftpd with implicit TLS', 'ftp', () => startVsftpd({ tls: 'implicit' })],
  ['vsftpd without TLS', 'ftp', () => startVsftpd({ tls: 'none' })],
  [
    'an S3 store',
    's3',
    () =>
      startS3Store().then((store) => ({ settings: { ...store.settings, sendPath: 'in' }, stop: () => store.stop() })),
  ],
];

describe.each([
  ['tinyproxy', () => startTinyproxy()],
  ['microsocks', startMicrosocks],
])('through %s', (_, start) => {
  test.each(partners)('files go to %s and come back whole', async (_, type, startPartner) => {
    const [proxy, { settings }] = [await forTest(start()), await forTest(startPartner())];
    const harness = await harnessOf(type, { ...settings, receivePath: settings.sendPath, proxy: proxy.url });
    const sizes = [0, 1, 8_000_000, ...Array(40).fill(3000)];
    const files = await Promise.all(sizes.map((size, number) => harness.file(`${number}.bin`, size)));
    const sender = await harness.connect('send');
    await Promise.all(files.map((file) => sender.send(file)));
    expect(digests(await harness.receive())).toEqual(digests(files));

    const settingsWithWrongLogin = { proxy: proxy.url.replace(proxyPassword, 'wrong') };
    expect(await faultOf(harness.connect('send', { settings: settingsWithWrongLogin }))).toMatchObject({
      code: 'proxy-login',
      proxy: proxy.address,
      isConnectionFault: true,
    });
    await proxy.stop();
    expect(await faultOf(harness.connect('send'))).toMatchObject({ code: 'proxy', proxy: proxy.address });
  });

  test('HTTPS checks the partner’s certificate, and a partner that is down is not laid to the proxy', async () => {
    const [proxy, partner] = [await forTest(start()), await forTest(startHttpPartner(certificates().valid))];
    const harness = await harnessOf('http', { url: partner.url, proxy: proxy.url });
    const file = await harness.file('a.bin', 2_000_000);
    expect(await faultOf(harness.send(file))).toMatchObject({ tlsReason: 'untrusted' });
    await harness.send(file, { settings: { caCertificate: certificates().ca } });
    expect(partner.delivered[0].body.equals(file.bytes)).toBe(true);
    const settings = { url: `http://127.0.0.1:${await freePort()}` };
    expect(await faultOf(harness.send(file, { settings }))).toMatchObject({ reason: 'proxy-no-route' });
    const anonymous = { proxy: proxy.url.replace(/office:.*@/, '') };
    expect(await faultOf(harness.send(file, { settings: anonymous }))).toMatchObject({ code: 'proxy-login' });
  });

  test('alerts arrive by webhook and by mail', async () => {
    const app = await testApp();
    await app.call('saveSettings', { proxy: (await forTest(start())).url });
    for (const { channel } of [
      await addReceiver(app),
      await addMailbox(app, { tls: 'starttls' }),
      await addMailbox(app, { tls: 'implicit' }),
    ])
      expect(await app.call('testAlertChannel', { id: channel.id })).toEqual({ ok: true });
  });
});

test('a proxy that allows FTP’s control port alone is named for the data connection', async () => {
  const server = await forTest(startVsftpd());
  const proxy = await forTest(startTinyproxy(`ConnectPort ${server.tcpPort}`));
  const harness = await harnessOf('ftp', { ...server.settings, proxy: proxy.url });
  expect(await faultOf(harness.send(await harness.file('a')))).toMatchObject({
    reason: 'proxy-forbidden',
    isConnectionFault: true,
  });
});

test('a SOCKS proxy that is called as an HTTP one is named', async () => {
  const proxy = await forTest(startMicrosocks());
  const harness = await harnessOf('sftp', { host: '127.0.0.1', tcpPort: await freePort(), proxy: proxy.address });
  expect(await faultOf(harness.connect('send'))).toMatchObject({ code: 'proxy', proxy: proxy.address });
});
