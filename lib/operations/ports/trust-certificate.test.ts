import { X509Certificate } from 'node:crypto';
import { expect, test } from 'vitest';
import { certificates } from '@/e2e/servers/certificates';
import { FtpServer } from '@/e2e/servers/ftp-server';
import { startHttpPartner } from '@/e2e/servers/http-partner';
import { startS3Store } from '@/e2e/servers/s3-store';
import { forTest } from '@/e2e/servers/transport-kit';
import { operationKit } from '@/e2e/support/operation-kit';

const { ca, selfSigned, wrongName, expired } = certificates();

const settingsOf = {
  http: async (pair) => ({ url: (await forTest(startHttpPartner(pair))).url }),
  s3: async (pair) => ({ ...(await forTest(startS3Store(pair))).settings, receivePath: '/' }),
  // Its listing needs a data connection, which must trust the certificate too.
  async ftp(certificate, root) {
    const server = await forTest(new FtpServer({ root, certificate }).start());
    return { ...server.settings, caCertificate: '', sendPath: '', receivePath: '/' };
  },
};

test.each([
  ['http', 'selfSigned'],
  ['s3', 'selfSigned'],
  ['ftp', 'selfSigned'],
  ['http', 'wrongName'],
  ['ftp', 'wrongName'],
])('over %s, a certificate that is %s is offered, and works once it is trusted', async (type, kind) => {
  const { call, root } = await operationKit();
  const pair = certificates()[kind];
  await call('createPort', { id: 'a', type, settings: await settingsOf[type](pair, root) });
  const { offeredCertificate } = (await call('testPort', { id: 'a' })).cause;
  expect(offeredCertificate.fingerprint).toBe(new X509Certificate(pair.cert).fingerprint256);

  await call('trustCertificate', { id: 'a', certificate: offeredCertificate.pem });
  const { settings } = await call('trustCertificate', { id: 'a', certificate: offeredCertificate.pem });
  expect(settings.caCertificate).toBe(pair.cert.trim());
  expect((await call('testPort', { id: 'a' })).cause).toBeUndefined();
});

test('trusting one certificate lets no other through, and none that has expired', async () => {
  const { call } = await operationKit();
  const causeWith = async (pair, caCertificate) =>
    (await call('testPort', { type: 'http', settings: { ...(await settingsOf.http(pair)), caCertificate } })).cause;
  expect(await causeWith(wrongName, selfSigned.cert)).toMatchObject({ tlsReason: 'untrusted' });
  expect(await causeWith(wrongName, selfSigned.cert + ca)).toMatchObject({ tlsReason: 'wrong-name' });
  const tooOld = await causeWith(expired, expired.cert);
  expect([tooOld.tlsReason, tooOld.offeredCertificate]).toEqual(['expired', undefined]);
});

test('only a certificate can be trusted, and only by a type that uses them', async () => {
  const { call, root } = await operationKit();
  await call('createPort', { id: 'a', type: 'folder', settings: { sendPath: root } });
  await expect(call('trustCertificate', { id: 'a', certificate: ca })).rejects.toThrow('uses no certificates');
  await expect(call('trustCertificate', { id: 'a', certificate: selfSigned.key })).rejects.toThrow('certificate');
});
