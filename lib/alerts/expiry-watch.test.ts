import { Readable } from 'node:stream';
import { expect, onTestFinished, test } from 'vitest';
import { certificates } from '@/e2e/servers/certificates';
import { startHttpPartner } from '@/e2e/servers/http-partner';
import { addReceiver, alertApp } from '@/e2e/support/alert-rig';
import { backgroundApp } from '@/e2e/support/background-app';
import { hours } from '@/e2e/support/engine-rig';
import { fakeClock } from '@/e2e/support/fake-clock';
import { pgpPartner } from '@/e2e/support/pgp-partner';
import { freshLocation } from '@/e2e/support/test-store';

const filter = { events: ['key.expiring'] };
const alertsOf = (receiver) => receiver.accepted;

async function passDays(app, days) {
  app.clock.freeze(hours(24 * days - 1));
  await app.pass(hours(1));
}

test('a key in use is warned of once at 30, 7 and 1 days, also across a restart', async () => {
  let app = await alertApp();
  const receiver = await addReceiver(app, { filter });
  const lifetime = { date: new Date(app.clock.now()), keyExpirationTime: 40 * 86_400 };
  const [bank, unused] = await Promise.all(['Bank', 'Unused'].map((name) => pgpPartner(name, lifetime)));
  for (const { publicKey } of [bank, unused]) await app.call('importKey', { text: publicKey.armor() });
  await app.call('createPort', {
    id: 'bank',
    type: 'http',
    settings: { url: receiver.url },
    pgp: { encryptTo: [bank.id] },
  });
  for (let day = 1; day <= 42; day++) {
    await passDays(app, 1);
    if (day === 20) app = await app.restart();
  }
  const facts = { event: 'key.expiring', portId: 'bank', kind: 'pgp', name: 'Bank', fingerprint: bank.id };
  expect(alertsOf(receiver)).toMatchObject(
    [30, 7, 1].map((days) => ({ ...facts, days, expiresAt: '2027-04-10T08:00:00.000Z' })),
  );
});

test('so is the certificate that a partner’s server shows, until the port leads elsewhere', async () => {
  const { ca, valid } = certificates();
  const partner = await startHttpPartner(valid);
  onTestFinished(() => partner.stop());
  const app = await backgroundApp({
    place: { ...(await freshLocation()), clock: fakeClock(new Date().toISOString()) },
  });
  const receiver = await addReceiver(app, { filter });
  await app.call('createPort', { id: 'acme', type: 'http', settings: { url: partner.url, caCertificate: ca } });
  await app.call('queueFile', { portId: 'acme', name: 'a.txt', body: Readable.from([Buffer.from('a')]) });
  await app.pass(hours(1));
  await passDays(app, 24);
  expect(alertsOf(receiver)).toMatchObject(
    [30, 6].map((days) => ({ portId: 'acme', kind: 'tls', name: '127.0.0.1', days })),
  );
  await app.call('savePort', { id: 'acme', settings: { url: receiver.url } });
  await passDays(app, 5.5);
  expect(alertsOf(receiver)).toHaveLength(2);
});
