import { execFileSync, spawnSync } from 'node:child_process';
import { generateKeyPairSync, verify } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { sftp } from '@/lib/model/port-types/sftp';
import { transport } from '.';
import { generateKeyPair, publicKeyOf, unlockKey } from './keys';

const scratch = mkdtempSync(join(tmpdir(), 'breakwater-keys-'));
afterAll(() => rmSync(scratch, { recursive: true }));
const has = (program) => !spawnSync(program, ['-?']).error;
const passphrase = 'open 芝麻';
const problemsOf = (privateKey, passphrase = '') =>
  transport.checkSettings(sftp.schema.parse({ host: 'h', privateKey, passphrase }), { forbiddenDirectory: scratch });

async function expectLocked(privateKey) {
  expect(await problemsOf(privateKey)).toEqual({ passphrase: { code: 'ssh-passphrase-needed' } });
  expect(await problemsOf(privateKey, 'wrong')).toEqual({ passphrase: { code: 'ssh-passphrase-wrong' } });
}

/** Reads it with CRLF line ends, and checks its signature against a public key that comes from elsewhere. */
async function expectUsable(privateKey, passphrase, publicKey) {
  const key = await unlockKey({ privateKey: privateKey.replaceAll('\n', '\r\n'), passphrase });
  if (typeof publicKey === 'string') expect(key.getPublicSSH().toString('base64')).toBe(publicKey.trim().split(' ')[1]);
  const hash = key.type === 'ssh-ed25519' ? null : 'sha256';
  const data = Buffer.from('data');
  expect(verify(hash, data, typeof publicKey === 'string' ? key.getPublicPEM() : publicKey, key.sign(data, hash))).toBe(
    true,
  );
}

test.each([
  ['rsa', 'pkcs1'],
  ['rsa', 'pkcs8'],
  ['ec', 'sec1'],
  ['ec', 'pkcs8'],
  ['ed25519', 'pkcs8'],
])('PEM: %s as %s', async (algorithm, type) => {
  const { privateKey, publicKey } = generateKeyPairSync(algorithm, { modulusLength: 2048, namedCurve: 'P-256' });
  await expectUsable(privateKey.export({ format: 'pem', type }), '', publicKey);
  const encrypted = privateKey.export({ format: 'pem', type, cipher: 'aes-128-cbc', passphrase });
  await expectUsable(encrypted, passphrase, publicKey);
  await expectLocked(encrypted);
});

describe.skipIf(!has('ssh-keygen'))('OpenSSH', () => {
  test.each(['ed25519', 'ecdsa', 'rsa'])('%s', async (type) => {
    const path = join(scratch, type);
    execFileSync('ssh-keygen', ['-q', '-t', type, '-a', '2', '-N', passphrase, '-f', path]);
    await expectUsable(readFileSync(path, 'utf8'), passphrase, readFileSync(`${path}.pub`, 'utf8'));
    await expectLocked(readFileSync(path, 'utf8'));
  });

  test('ssh-keygen reads a generated key', () => {
    const { privateKey, publicKey } = generateKeyPair('breakwater acme');
    writeFileSync(join(scratch, 'generated'), privateKey, { mode: 0o600 });
    expect(String(execFileSync('ssh-keygen', ['-y', '-f', join(scratch, 'generated')])).trim()).toBe(publicKey);
  });
});

describe.skipIf(!has('puttygen'))('PuTTY', () => {
  function make(type, version, passphrase) {
    const [path, secret] = [join(scratch, 'key.ppk'), join(scratch, 'passphrase')];
    writeFileSync(secret, passphrase);
    const parameters = `version=${version},passes=2`;
    execFileSync('puttygen', [
      '-q',
      '-t',
      type,
      '-C',
      'a: b',
      '--new-passphrase',
      secret,
      '--ppk-param',
      parameters,
      '-o',
      path,
    ]);
    return [readFileSync(path, 'utf8'), String(execFileSync('puttygen', ['-L', path]))];
  }

  test.each(
    ['ed25519', 'ecdsa', 'rsa'].flatMap((type) => [
      [type, 2],
      [type, 3],
    ]),
  )('%s, version %i', async (type, version) => {
    for (const secret of ['', passphrase]) {
      const [privateKey, publicKey] = make(type, version, secret);
      await expectUsable(privateKey, secret, publicKey);
      if (secret) await expectLocked(privateKey);
    }
  });

  test('one that would take too much memory is refused', async () => {
    const costly = make('ed25519', 3, passphrase)[0].replace(/Memory: \d+/, 'Memory: 4000000');
    expect(await problemsOf(costly, passphrase)).toEqual({ privateKey: { code: 'ssh-key-costly' } });
  });
});

test('a key works indented, on one line, or with a needless passphrase', async () => {
  const { privateKey, publicKey } = generateKeyPair('acme');
  for (const pasted of [privateKey.replace(/^/gm, '  '), privateKey.replaceAll('\n', ' '), `\uFEFF${privateKey}`]) {
    expect(await publicKeyOf({ privateKey: pasted, passphrase })).toBe(publicKey);
  }
});

test('what cannot be used is named', async () => {
  const { privateKey, publicKey } = generateKeyPair('acme');
  const ed448 = generateKeyPairSync('ed448').privateKey.export({ format: 'pem', type: 'pkcs8' });
  expect(await problemsOf(publicKey)).toEqual({ privateKey: { code: 'ssh-key-public' } });
  expect(await problemsOf(ed448)).toEqual({ privateKey: { code: 'ssh-key-type', values: { type: 'ed448' } } });
  for (const broken of ['hello', privateKey.slice(0, 200), privateKey.split('\n').toSpliced(4, 1).join('\n')]) {
    expect(await problemsOf(broken)).toEqual({ privateKey: { code: 'ssh-key-unreadable' } });
  }
  expect(await publicKeyOf({ privateKey: '', passphrase: '' })).toBeNull();
});
