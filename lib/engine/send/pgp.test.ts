import { randomBytes } from 'node:crypto';
import { Readable } from 'node:stream';
import { reformatKey } from 'openpgp';
import { expect, test } from 'vitest';
import { hours, httpRig, minutes, numbered } from '@/e2e/support/engine-rig';
import { pgpParties, pgpPartner } from '@/e2e/support/pgp-partner';

async function pgpRig(port = {}, bankOptions = {}) {
  const rig = await httpRig(port);
  const parties = await pgpParties((key) => rig.call('importKey', key), bankOptions);
  await rig.save({ pgp: parties.pgp });
  const rowCount = async (table) => (await rig.store.read.q.select().from(rig.store.read.t[table])).length;
  const bodies = () => rig.partner.requests.filter(({ name }) => name).map(({ body }) => body);
  return { ...rig, ...parties, rowCount, bodies, read: (bytes) => parties.bank.decrypt(bytes, parties.us) };
}

test.each([0, 5, 40_000, 3_000_000])(
  '%i bytes go encrypted and signed, and only the original is kept',
  async (size) => {
    const rig = await pgpRig();
    const bytes = randomBytes(size);
    await rig.run('queueFile', { portId: 'acme', name: 'pay.xml', body: Readable.from([bytes]) });
    expect(rig.delivered()).toEqual(['pay.xml.pgp']);
    expect((await rig.read(rig.bodies()[0])).equals(bytes)).toBe(true);
    expect(await rig.files()).toMatchObject([{ name: 'pay.xml', size, status: 'success' }]);
    expect([await rig.rowCount('stepOutputs'), await rig.rowCount('payloads')]).toEqual([0, 1]);
  },
);

test('a retry sends the same bytes, and a resend is encrypted anew', async () => {
  const rig = await pgpRig();
  rig.refuse();
  const [file] = await rig.queue('a.txt');
  rig.accept();
  await rig.pass(minutes(5));
  await rig.run('resendFile', { id: file.id });
  const [first, retry, resent] = rig.bodies();
  expect(retry).toEqual(first);
  expect(resent).not.toEqual(first);
  expect(`${await rig.read(resent)}`).toBe('contents of a.txt');
});

test('files that waited or failed follow the settings of the day on which they go', async () => {
  const rig = await pgpRig();
  await rig.save({ pgp: null });
  rig.refuse();
  await rig.queue('a.txt');
  await rig.save({ pgp: rig.pgp });
  const successor = await pgpPartner('Successor');
  await rig.call('importKey', { text: successor.publicKey.armor() });
  rig.accept();
  await rig.save({ pgp: { encryptTo: [successor.id] } });
  expect(rig.offers()).toEqual(['a.txt', 'a.txt.pgp', 'a.txt.pgp']);
  expect(`${await successor.decrypt(rig.bodies()[2], rig.us)}`).toBe('contents of a.txt');
});

test('no file starts in plain text once encryption is saved', async () => {
  const rig = await pgpRig({ automation: { concurrency: 1 } });
  await rig.save({ pgp: null });
  rig.partner.script = async ({ name }) => {
    if (name === 'file-0.txt') await rig.call('savePort', { id: 'acme', pgp: rig.pgp });
  };
  await rig.queue(...numbered(3));
  expect(rig.offers().filter((name) => !name.endsWith('.pgp'))).toEqual(['file-0.txt']);
  expect(await rig.files({ status: 'success' })).toHaveLength(3);
});

test('an expired key pauses the port, costs no attempt and makes no connection, until it is renewed', async () => {
  const rig = await pgpRig({}, { keyExpirationTime: 86_400 });
  await rig.queue('a.txt', 'b.txt');
  await rig.pass(hours(2));
  expect((await rig.status()).backoff).toMatchObject([
    { cause: { code: 'key-expired', message: 'The key Bank has expired.' } },
  ]);
  expect(await rig.files()).toMatchObject(Array(2).fill({ status: 'unsent', attempts: 0 }));
  expect(await rig.send()).toMatchObject({ succeeded: 0, cause: { code: 'key-expired' } });
  expect(rig.partner.requests).toEqual([]);

  const renewed = await reformatKey({
    privateKey: rig.bank.privateKey,
    userIDs: [{ name: 'Bank' }],
    date: new Date('2021-01-01'),
  });
  expect(await rig.call('importKey', { text: renewed.publicKey })).toMatchObject({ id: rig.bank.id, expiresAt: null });
  await rig.save();
  expect(rig.delivered()).toEqual(['a.txt.pgp', 'b.txt.pgp']);
});

test('deleting a file that failed deletes its encrypted copy', async () => {
  const rig = await pgpRig();
  rig.refuse();
  const [file] = await rig.queue('a.txt');
  expect(await rig.rowCount('payloads')).toBe(2);
  await rig.run('deleteFile', { id: file.id });
  expect([await rig.rowCount('stepOutputs'), await rig.rowCount('payloads')]).toEqual([0, 0]);
});

test('a template gives the whole name, also once the port no longer has it', async () => {
  const rig = await pgpRig({ automation: { send: 'off', nameTemplate: 'PAY_{seq:4}{ext}.gpg' } });
  await rig.queue('a.xml');
  await rig.save({ automation: { nameTemplate: null } });
  await rig.queue('b.xml');
  await rig.send();
  expect(rig.delivered()).toEqual(['PAY_0001.xml.gpg', 'b.xml.pgp']);
});
