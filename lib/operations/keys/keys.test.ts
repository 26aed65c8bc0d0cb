import { execFileSync } from 'node:child_process';
import { X509Certificate } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { encryptKey } from 'openpgp';
import { expect, onTestFinished, test } from 'vitest';
import { certificates } from '@/e2e/servers/certificates';
import { startSftpServer } from '@/e2e/servers/sftp-server';
import { httpRig, portRig } from '@/e2e/support/engine-rig';
import { pgpParties, pgpPartner } from '@/e2e/support/pgp-partner';
import { testApp } from '@/e2e/support/test-app';

const publicHalf = async ({ call }, { id }, format?) => buffer((await call('downloadPublicKey', { id, format })).body);

test('a PGP key is read as people paste and save it, and its private half never comes back', async () => {
  const app = await testApp();
  const { id, privateKey, publicKey } = await pgpPartner('银行');
  const text = publicKey.armor();
  const forms = [
    { text: `Our key:\r\n\r\n${text.replaceAll('\n', '\r\n')}\r\nRegards` },
    { text: text.replace(/^/gm, '> ') },
    { text: text.replaceAll('\n', ' ') },
    { base64: Buffer.from(`\ufeff${text}`).toString('base64') },
    { base64: Buffer.from(publicKey.write()).toString('base64') },
  ];
  for (const form of forms)
    expect(await app.call('importKey', form)).toMatchObject({ id, name: '银行', kind: 'pgp', hasPrivate: false });

  const locked = (await encryptKey({ privateKey, passphrase: 'open sesame' })).armor();
  await expect(app.call('importKey', { text: locked })).rejects.toThrow('Enter its passphrase');
  await expect(app.call('importKey', { text: locked, passphrase: 'x' })).rejects.toThrow('does not unlock');
  await app.call('importKey', { text: locked, passphrase: 'open sesame' });
  expect(await app.call('importKey', { text })).toMatchObject({ hasPrivate: true });
  const stored = await app.store.read.q.select().from(app.store.read.t.keys);
  expect(stored).toHaveLength(1);
  const shown = [stored, await app.call('listKeys'), `${await publicHalf(app, { id })}`];
  expect(JSON.stringify(shown)).not.toContain('PRIVATE');
});

test('what is not one key is refused with the reason', async () => {
  const app = await testApp();
  const [one, two] = await Promise.all(['One', 'Two'].map(async (name) => (await pgpPartner(name)).publicKey.armor()));
  await expect(app.call('importKey', { text: one + two })).rejects.toThrow('holds 2 keys');
  for (const text of ['hello', one.slice(0, 200)])
    await expect(app.call('importKey', { text })).rejects.toThrow('no key or certificate');
  const { valid, client } = certificates();
  await expect(app.call('importKey', { text: valid.cert + client.key })).rejects.toThrow('belongs to none');
});

test('a certificate is the same key in PEM, DER, p7b and pfx', async () => {
  const app = await testApp();
  const cwd = mkdtempSync(join(tmpdir(), 'keys-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const { ca, valid } = certificates();
  writeFileSync(join(cwd, 'chain'), ca + valid.cert);
  writeFileSync(join(cwd, 'all'), valid.key + valid.cert + ca);
  const openssl = (command) => execFileSync('openssl', command.split(' '), { cwd });
  const { raw, fingerprint256, validTo } = new X509Certificate(valid.cert);
  const facts = { id: fingerprint256.replaceAll(':', ''), kind: 'x509', expiresAt: new Date(validTo).toISOString() };
  const p7b = ['PEM', 'DER'].map((form) => openssl(`crl2pkcs7 -nocrl -certfile chain -outform ${form}`));
  for (const bytes of [readFileSync(join(cwd, 'chain')), raw, ...p7b])
    expect(await app.call('importKey', { base64: bytes.toString('base64') })).toMatchObject({
      ...facts,
      hasPrivate: false,
    });
  for (const flags of ['', ' -legacy']) {
    await app.call('deleteKey', { id: facts.id });
    const base64 = openssl(`pkcs12 -export -in all -passout pass:口令${flags}`).toString('base64');
    await expect(app.call('importKey', { base64, passphrase: 'x' })).rejects.toThrow('does not unlock');
    expect(await app.call('importKey', { base64, passphrase: '口令' })).toMatchObject({ ...facts, hasPrivate: true });
  }
  expect(await publicHalf(app, facts, 'der')).toEqual(raw);
});

test('a generated certificate bears its name and its own signature', async () => {
  const app = await testApp();
  const made = new X509Certificate(
    await publicHalf(app, await app.call('generateKey', { kind: 'x509', name: '华东 Ltd' })),
  );
  expect([made.subject, made.verify(made.publicKey)]).toEqual(['CN=华东 Ltd', true]);
});

test('an SFTP port logs in with a shared SSH key, which then cannot be deleted', async () => {
  const server = await startSftpServer();
  onTestFinished(server.dispose);
  const rig = await portRig({ type: 'sftp', settings: { ...server.settings, password: '' } });
  const key = await rig.call('generateKey', { kind: 'ssh', name: 'Shared' });
  server.account.publicKey = `${await publicHalf(rig, key)}`;
  await rig.save({ settings: { sshKey: key.id } });
  expect(await rig.call('testPort', { id: 'acme' })).toMatchObject({ ok: true });
  expect(await rig.call('countSourceFiles', { id: 'acme' })).toMatchObject({ files: { count: 0 } });
  await rig.queue('a.txt');
  expect(server.arrivals).toHaveLength(1);
  await expect(rig.call('deleteKey', { id: key.id })).rejects.toThrow('is used by acme');
  await rig.save({ settings: { sshKey: null } });
  await rig.call('deleteKey', { id: key.id });
});

test('an export names keys by fingerprint, and the imported port sends nothing until they are there', async () => {
  const origin = await httpRig();
  const keys = [];
  const { pgp, bank, us } = await pgpParties((key) => keys.push(key) && origin.call('importKey', key));
  await expect(origin.save({ pgp: { signWith: bank.id } })).rejects.toThrow('only the public half');
  await origin.save({ pgp });
  const text = JSON.stringify(await origin.call('exportPorts'));
  expect(JSON.parse(text).ports[0].pgp).toMatchObject(pgp);
  expect(text).not.toContain('PGP');

  const copy = await portRig({ type: 'http', settings: { url: `${origin.partner.url}/in` } });
  const { ports } = await copy.run('importPorts', { text });
  expect(ports[0].missingSettings).toEqual(['pgp.encryptTo', 'pgp.signWith', 'pgp.decryptWith', 'pgp.verifyWith']);
  await copy.queue('a.txt');
  expect(origin.partner.requests).toEqual([]);
  for (const key of keys) await copy.run('importKey', key);
  expect((await copy.status()).missingSettings).toEqual([]);
  expect(`${await bank.decrypt(origin.partner.delivered[0].body, us)}`).toBe('contents of a.txt');
});
