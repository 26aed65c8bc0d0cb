import { randomBytes } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test } from 'vitest';
import { diskPartner } from '../conformance/disk-partner';
import { startGnupg } from '../servers/gnupg';
import { portRig } from '../support/engine-rig';
import { fakeClock } from '../support/fake-clock';

/** A folder port with a key that Breakwater made, and GnuPG on the other side. */
async function gnupgRig(program, keyParameters?) {
  const [gpg, disk] = [startGnupg(program, keyParameters), await diskPartner()];
  onTestFinished(gpg.stop);
  onTestFinished(disk.stop);
  const settings = { sendPath: disk.sendDirectory, receivePath: disk.receiveDirectory, settleSeconds: 0 };
  const rig = await portRig({ type: 'folder', settings }, { clock: fakeClock(new Date().toISOString()) });
  const { id: ours } = await rig.call('generateKey', { kind: 'pgp', name: 'Us', bits: 2048 });
  gpg.importKey(await buffer((await rig.call('downloadPublicKey', { id: ours })).body));
  await rig.call('importKey', { text: gpg.publicKey });
  await rig.save({ pgp: { encryptTo: [gpg.id], signWith: ours, decryptWith: [ours], verifyWith: [gpg.id] } });
  const contentOf = async ({ id }) => buffer((await rig.call('downloadFile', { id })).body);
  let count = 0;
  return {
    ...rig,
    gpg,
    ours,
    contentOf,
    async sent(bytes) {
      const name = `out-${++count}`;
      await rig.run('queueFile', { portId: 'acme', name, body: Readable.from([bytes]) });
      return readFileSync(join(disk.sendDirectory, `${name}.pgp`));
    },
    async received(message) {
      writeFileSync(join(disk.receiveDirectory, `in-${++count}.pgp`), message);
      await rig.receive();
      return (await rig.files()).at(-1);
    },
  };
}

const payload = Buffer.concat([Buffer.from('one\r\ntwo\n'), randomBytes(600_000)]);

describe.each(['gpg', 'gpg1'])('%s', (program) => {
  test('reads what we send: binary, armoured and compressed', async () => {
    const rig = await gnupgRig(program);
    for (const pgp of [{}, { armor: true }, { compress: true }, { armor: false }]) {
      await rig.save({ pgp });
      for (const bytes of [Buffer.of(), payload.subarray(0, 4096), payload])
        expect(rig.gpg.decrypt(await rig.sent(bytes), rig.ours).equals(bytes)).toBe(true);
    }
    await rig.save({ pgp: { encryptTo: [] } });
    expect(`${rig.gpg.run(['--decrypt'], await rig.sent(Buffer.from('signed only')))}`).toBe('signed only');
  });

  test('we read what it sends, with each cipher and compression', async () => {
    const rig = await gnupgRig(program);
    const { gpg, ours } = rig;
    const sha256 = ['--digest-algo', 'SHA256'];
    const ways = [
      '--armor',
      '--throw-keyids',
      ...['3DES', 'CAST5', 'AES', 'AES256'].map((cipher) => `--force-mdc --cipher-algo ${cipher}`),
      ...['none', 'zip', 'zlib', 'bzip2'].map((packer) => `--compress-algo ${packer}`),
    ];
    const messages = ways.map((way) => [way, gpg.encrypt(payload, ours, [...sha256, ...way.split(' ')])]);
    messages.push(['two passes', gpg.run(['--encrypt', '-r', ours], gpg.run([...sha256, '--sign'], payload))]);
    for (const [way, message] of messages) {
      const file = await rig.received(message);
      expect([way, file.cause, (await rig.contentOf(file)).equals(payload)]).toEqual([way, null, true]);
    }
  });

  test.each([
    ['allowSha1', '--digest-algo SHA1'],
    ['allowNoIntegrity', '--digest-algo SHA256 --rfc2440 --disable-mdc --cipher-algo 3DES'],
  ])('a file that needs %s is an Error that names it, and passes with it', async (setting, flags) => {
    const rig = await gnupgRig(program);
    const file = await rig.received(rig.gpg.encrypt('statement', rig.ours, flags.split(' ')));
    expect(file).toMatchObject({ status: 'error', cause: { message: expect.stringContaining(`pgp.${setting}`) } });
    await rig.save({ pgp: { [setting]: true } });
    expect(`${await rig.contentOf(await rig.run('requeueFile', { id: file.id }))}`).toBe('statement');
  });
});

test('a DSA key with ElGamal needs its setting, and nothing goes until then', async () => {
  const rig = await gnupgRig('gpg', 'Key-Type: DSA\nKey-Length: 2048\nSubkey-Type: ELG-E\nSubkey-Length: 2048');
  await expect(rig.sent(payload)).rejects.toThrow('ENOENT');
  expect((await rig.status()).send.lastCause.message).toContain('pgp.allowWeakKeys');
  await rig.save({ pgp: { allowWeakKeys: true } });
  expect(rig.gpg.decrypt(await rig.sent(payload), rig.ours).equals(payload)).toBe(true);
  expect(await rig.received(rig.gpg.encrypt('statement', rig.ours))).toMatchObject({ status: 'received' });
});

test('a key on Curve25519 works both ways', async () => {
  const rig = await gnupgRig('gpg', 'Key-Type: EDDSA\nKey-Curve: ed25519\nSubkey-Type: ECDH\nSubkey-Curve: cv25519');
  expect(rig.gpg.decrypt(await rig.sent(payload), rig.ours).equals(payload)).toBe(true);
  expect(await rig.received(rig.gpg.encrypt('statement', rig.ours))).toMatchObject({ status: 'received' });
});

test.each(['zip', 'bzip2'])('a file that %s unpacks past the limit is refused', async (packer) => {
  const rig = await gnupgRig('gpg');
  await rig.call('saveSettings', { storage: { maxFileBytes: 1_000_000 } });
  const bomb = rig.gpg.encrypt(Buffer.alloc(100_000_000), rig.ours, ['--compress-algo', packer]);
  expect(await rig.received(bomb)).toMatchObject({ status: 'error', cause: { reason: 'unpacks-too-large' } });
});
