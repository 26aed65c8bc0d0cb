import { createPrivateKey } from 'node:crypto';
import { expect, test } from 'vitest';
import { certificates, expiredAt } from '@/e2e/servers/certificates';
import { startHttpPartner } from '@/e2e/servers/http-partner';
import { driverOf, failureOf, forTest, smallFile } from '@/e2e/servers/transport-kit';
import { http } from '@/lib/model/port-types/http';
import { transport } from '.';

const driver = driverOf(transport, http.schema);
const { ca, valid, expired, wrongName, client } = certificates();
const lockedKey = createPrivateKey(client.key).export({
  type: 'pkcs8',
  format: 'pem',
  cipher: 'aes-256-cbc',
  passphrase: 'open',
});

test.each([
  ['untrusted', valid, '', {}],
  ['expired', expired, ca, { certificateValidTo: expiredAt }],
  ['wrong-name', wrongName, ca, { detail: expect.stringContaining('other.example.com') }],
])('a certificate that is %s gets no request, however often we try', async (tlsReason, pair, caCertificate, more) => {
  const partner = await forTest(startHttpPartner(pair));
  const settings = { url: partner.url, caCertificate };
  const session = await driver.connect(settings);
  for (const name of ['a', 'b']) {
    const error = await failureOf(session.send(smallFile(name)));
    expect(error).toMatchObject({
      cause: { code: 'tls', tlsReason, ...more },
      isConnectionFault: true,
      mayHaveLanded: false,
    });
  }
  expect((await driver.test(settings)).stages).toEqual(['name', 'connect', 'secure']);
  expect(partner.requests).toEqual([]);
});

test.each([
  ['its CA', ca.replaceAll('\n', '\r\n')],
  ['its own certificate', valid.cert],
])('a partner is trusted by %s, on new connections too', async (_, caCertificate) => {
  const partner = await forTest(startHttpPartner(valid));
  partner.script = () => ({ status: 200, headers: { connection: 'close' } });
  const session = await driver.connect({ url: partner.url.replace('127.0.0.1', 'localhost'), caCertificate });
  for (const name of ['a', 'b', 'c']) await session.send(smallFile(name));
  expect(partner.delivered).toHaveLength(3);
});

test('HTTPS to a plain server fails in the handshake', async () => {
  const partner = await forTest(startHttpPartner());
  const { cause } = await driver.test({ url: partner.url.replace('http', 'https') });
  expect(cause).toMatchObject({ code: 'tls', tlsReason: 'handshake' });
});

test.each(['TLSv1.2', 'TLSv1.3'])(
  'a client certificate is offered under %s, and its lack is a TLS fault',
  async (maxVersion) => {
    const partner = await forTest(startHttpPartner({ ...valid, ca, requestCert: true, maxVersion }));
    const settings = { url: partner.url, caCertificate: ca };
    const identity = { clientCertificate: client.cert, clientKey: lockedKey, clientKeyPassphrase: 'open' };
    await (await driver.connect({ ...settings, ...identity })).send(smallFile('a'));
    const error = await failureOf((await driver.connect(settings)).send(smallFile('b')));
    expect(error).toMatchObject({ cause: { code: 'tls' }, isConnectionFault: true, mayHaveLanded: false });
    expect((await driver.test(settings)).stages.at(-1)).toBe('secure');
    expect(partner.delivered).toHaveLength(1);
  },
);

test.each([
  [{ caCertificate: `Bag Attributes\n${ca}${valid.cert}`, clientCertificate: client.cert, clientKey: client.key }, {}],
  [{ caCertificate: 'hello' }, { caCertificate: { code: 'certificate-unreadable' } }],
  [{ caCertificate: ca + ca.slice(0, 200) }, { caCertificate: { code: 'certificate-unreadable' } }],
  [{ clientCertificate: client.cert + client.key }, { clientCertificate: { code: 'certificate-unreadable' } }],
  [{ clientCertificate: client.cert, clientKey: 'hello' }, { clientKey: { code: 'client-key-unreadable' } }],
  [{ clientCertificate: client.cert, clientKey: valid.key }, { clientKey: { code: 'client-key-mismatch' } }],
  [
    { clientCertificate: client.cert, clientKey: lockedKey },
    { clientKeyPassphrase: { code: 'client-key-passphrase' } },
  ],
])('certificates are checked on saving: case %#', async (settings, problems) => {
  expect(await driver.check(settings)).toEqual(problems);
});
