import { randomBytes } from 'node:crypto';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { createMessage, encrypt, enums } from 'openpgp';
import { expect, onTestFinished, test } from 'vitest';
import { hours, httpRig, minutes, portRig } from '@/e2e/support/engine-rig';
import { pgpParties, pgpPartner } from '@/e2e/support/pgp-partner';
import { accept } from '@/lib/intake/accept';
import { automationAgent } from '@/lib/model/actor';

async function bankRig(bankOptions = {}) {
  const root = mkdtempSync(join(tmpdir(), 'pgp-receive-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const [source, target] = ['source', 'target'].map((name) => join(root, name));
  for (const folder of [source, target]) mkdirSync(folder);
  const rig = await portRig({
    type: 'folder',
    settings: { receivePath: source, afterReceive: 'delete', settleSeconds: 0 },
  });
  await rig.call('createPort', { id: 'erp', type: 'folder', settings: { sendPath: target } });
  const parties = await pgpParties((key) => rig.call('importKey', key), bankOptions);
  await rig.save({ pgp: parties.pgp, automation: { forwardTo: 'erp' } });
  return {
    ...rig,
    ...parties,
    source,
    put: (name, bytes) => writeFileSync(join(source, name), bytes),
    atSource: () => readdirSync(source).sort(),
    atTarget: () => readdirSync(target).sort(),
    download: async ({ id }) => buffer((await rig.call('downloadFile', { id })).body),
    payloadCount: async () => (await rig.store.read.q.select().from(rig.store.read.t.payloads)).length,
  };
}

test('files are decrypted byte for byte, lose their PGP extension, and are routed', async () => {
  const rig = await bankRig();
  const contents = {
    'a.xml': Buffer.from('one\r\ntwo\xff', 'latin1'),
    b: randomBytes(2_000_000),
    'c.txt': Buffer.of(),
  };
  rig.put('a.xml.PGP', await rig.bank.encrypt(contents['a.xml'], rig.us));
  rig.put('b.gpg', await rig.bank.encrypt(contents.b, rig.us));
  const armoured = `${await rig.bank.encrypt('', rig.us, { format: 'armored' })}`;
  rig.put('c.txt.asc', `\ufeff${armoured.replaceAll('\n', '\r\n')}`);
  expect(await rig.receive()).toMatchObject({ succeeded: 3 });
  for (const file of await rig.files()) expect((await rig.download(file)).equals(contents[file.name])).toBe(true);
  expect([rig.atSource(), rig.atTarget(), await rig.payloadCount()]).toEqual([[], Object.keys(contents), 3]);
});

test('each bad file is one Error with its bytes, goes nowhere and stays at the source', async () => {
  const rig = await bankRig();
  const { bank, us } = rig;
  const stranger = await pgpPartner('Stranger');
  const large = await bank.encrypt(randomBytes(1_000_000), us);
  const changed = Buffer.from(large);
  changed[500_000] ^= 1;
  const bad = {
    changed: [changed, 'undecryptable'],
    cut: [large.subarray(0, 600_000), 'undecryptable'],
    empty: [Buffer.of(), 'pgp-no-message'],
    forged: [await stranger.encrypt('pay', us), 'pgp-other-signer'],
    misdirected: [await bank.encrypt('pay', stranger), 'pgp-other-key'],
    plain: [Buffer.from('<pay/>'), 'pgp-no-message'],
    unsigned: [await bank.encrypt('pay', us, { signingKeys: [] }), 'pgp-unsigned'],
  };
  for (const [name, [bytes]] of Object.entries(bad)) rig.put(name, bytes);
  rig.put('good.pgp', await bank.encrypt('pay', us));
  await rig.save({ automation: { receiveSchedule: { everySeconds: 60 } } });
  await rig.pass(minutes(10));
  await rig.receive();
  const errors = await rig.files({ status: 'error' });
  expect(errors.map(({ name }) => name).sort()).toEqual(Object.keys(bad));
  for (const file of errors) {
    expect([file.name, file.cause.reason ?? file.cause.code]).toEqual([file.name, bad[file.name][1]]);
    expect((await rig.download(file)).equals(bad[file.name][0])).toBe(true);
  }
  expect([rig.atSource(), rig.atTarget()]).toEqual([Object.keys(bad), ['good']]);
  expect((await rig.status()).backoff).toEqual([]);
  expect(await rig.alerts()).toContainEqual(expect.objectContaining({ event: 'files.error' }));
});

test('a re-queue checks the kept bytes again, and the source’s file is then removed and not received twice', async () => {
  const rig = await bankRig();
  const successor = await pgpPartner('Successor');
  for (const name of ['a.pgp', 'b.pgp', 'c.pgp']) rig.put(name, await successor.encrypt(name, rig.us));
  await rig.receive();
  rmSync(join(rig.source, 'b.pgp'));
  const [first] = await rig.files();
  await expect(rig.run('requeueFile', { id: first.id })).rejects.toThrow(/still in Error.*not one of this port’s/);
  expect(await rig.run('requeueFiles', { portId: 'acme' })).toMatchObject({ count: 0 });

  await rig.call('importKey', { text: successor.publicKey.armor() });
  await rig.save({ pgp: { verifyWith: [rig.bank.id, successor.id] } });
  expect(await rig.run('requeueFile', { id: first.id })).toMatchObject({ status: 'received' });
  expect(await rig.run('requeueFiles', { portId: 'acme' })).toMatchObject({ count: 2 });
  await rig.receive();
  expect((await rig.status()).files).toMatchObject({ received: 3, error: 0 });
  expect([rig.atSource(), rig.atTarget(), await rig.payloadCount()]).toEqual([[], ['a', 'b', 'c'], 3]);
});

test('a source without versions has its rejected file recorded once', async () => {
  const rig = await httpRig();
  await rig.save({ pgp: (await pgpParties((key) => rig.call('importKey', key))).pgp });
  rig.partner.script = () => ({ status: 200, body: 'no PGP' });
  for (let poll = 0; poll < 3; poll++) await rig.receive();
  expect(await rig.files()).toMatchObject([{ status: 'error', cause: { reason: 'pgp-no-message' } }]);
});

test('a file that unpacks past the size limit is refused, and nothing of it is kept unpacked', async () => {
  const rig = await bankRig();
  await rig.call('saveSettings', { storage: { maxFileBytes: 40_000_000 } });
  const config = { preferredCompressionAlgorithm: enums.compression.zip };
  rig.put('bomb.pgp', await rig.bank.encrypt(Buffer.alloc(41_000_000), rig.us, { config }));
  rig.put('fits.pgp', await rig.bank.encrypt(Buffer.alloc(40_000_000), rig.us, { config }));
  await rig.receive();
  expect(await rig.files({ status: 'error' })).toMatchObject([{ cause: { reason: 'unpacks-too-large' } }]);
  expect([rig.atTarget(), await rig.payloadCount()]).toEqual([['fits'], 2]);
});

test('under the default size limit, a small file that unpacks past 256 MiB is refused', async () => {
  const rig = await bankRig();
  await rig.save({ pgp: { verifyWith: [] } });
  const packed = await encrypt({
    message: await createMessage({ binary: ReadableStream.from(Array(257).fill(Buffer.alloc(1024 ** 2))) }),
    encryptionKeys: rig.us.publicKey,
    format: 'binary',
    config: { preferredCompressionAlgorithm: enums.compression.zip },
  });
  rig.put('zeros.pgp', await buffer(packed));
  await rig.receive();
  expect(await rig.files()).toMatchObject([{ status: 'error', cause: { reason: 'unpacks-too-large' } }]);
}, 120_000);

test('a signer whose key has expired pauses the port, and no file is touched', async () => {
  const rig = await bankRig({ keyExpirationTime: 86_400 });
  rig.put('a.pgp', await rig.bank.encrypt('pay', rig.us));
  await rig.save({ automation: { receiveSchedule: { everySeconds: 60 } } });
  await rig.pass(hours(1));
  expect((await rig.status()).backoff).toMatchObject([{ direction: 'receive', cause: { code: 'key-expired' } }]);
  expect([await rig.files(), rig.atSource()]).toEqual([[], ['a.pgp']]);
});

test('a file that is pushed to us passes the same checks, and is kept even if a key is at fault', async () => {
  const push = async (rig, bytes, idempotencyKey?) => {
    const file = { name: 'a.pgp', content: { body: Readable.from([bytes]) }, by: automationAgent, idempotencyKey };
    return (await accept(rig.store, { portId: 'acme', direction: 'receive', ...file })).file;
  };
  const rig = await bankRig();
  expect(await push(rig, await rig.bank.encrypt('pay', rig.us))).toMatchObject({ name: 'a', status: 'received' });
  const rejected = await push(rig, Buffer.from('plain'), 'once');
  expect(rejected).toMatchObject({ name: 'a.pgp', status: 'error', size: 5 });
  expect(await push(rig, Buffer.from('plain'), 'once')).toMatchObject({ id: rejected.id });

  const expired = await bankRig({ keyExpirationTime: 86_400 });
  const kept = await push(expired, Buffer.from('any'));
  expect([kept.cause.code, `${await expired.download(kept)}`]).toEqual(['key-expired', 'any']);
});
