import { constants, publicEncrypt, randomBytes } from 'node:crypto';
import { deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import {
  bytesOf,
  compressed,
  concat,
  encrypted,
  inLines,
  micOf,
  party,
  payload,
  signatureOf,
  signed,
} from '@/e2e/servers/as2-openssl';
import { them, unpack, us } from '@/e2e/support/as2-kit';
import { fileNameOf } from './mime/file-name';

const file = payload('ISA*00*\nGS*PO\r\n');
const refusalOf = (message, options?) =>
  unpack(message, options).then(
    () => 'taken',
    ({ modifier, message: text }) => `${modifier}: ${text}`,
  );

test('the MIC covers the right bytes in each combination of layers', async () => {
  const inner = compressed(file);
  for (const [message, hashed] of [
    [file, file.body],
    [signed(file, them), bytesOf(file)],
    [encrypted(file, us), bytesOf(file)],
    [inner, bytesOf(file)],
    [encrypted(inner, us), bytesOf(file)],
    [encrypted(signed(inner, them), us), bytesOf(inner)],
    [encrypted(compressed(signed(file, them)), us), bytesOf(file)],
  ]) {
    expect(await unpack(message)).toMatchObject({
      content: file.body,
      mic: { digest: 'sha256', value: micOf(hashed) },
    });
  }
});

test('the signer decides the digest, whatever micalg says', async () => {
  for (const flags of [
    ['-md', 'sha512'],
    ['-md', 'sha512', '-noattr'],
  ]) {
    const { mic } = await unpack(encrypted(signed(file, them, { flags, micalg: 'sha1' }), us));
    expect(mic).toEqual({ digest: 'sha512', value: micOf(bytesOf(file), 'sha512') });
  }
});

test('finds our key among several recipients, and reads an envelope in base64 with the old type', async () => {
  const { body } = encrypted(file, party('stranger'), ['-aes192', '-keyid', '-recip', us.certPath]);
  const message = { headers: { 'Content-Type': 'Application/X-PKCS7-MIME' }, body: inLines(body) };
  expect((await unpack(message)).content).toEqual(file.body);
});

test('tells a wrong signer from changed content, and trusts no certificate that a signature carries', async () => {
  expect(await refusalOf(signed(file, party('stranger')))).toMatch(/^authentication-failed/);
  expect(await refusalOf(signed(file, them, { flags: ['-md', 'md5'] }))).toMatch(/^authentication-failed.*SHA/);
  const signature = signatureOf(bytesOf(file), them);
  expect(await refusalOf(signed(payload('other'), them, { signature }))).toMatch(/^integrity-check-failed/);
});

test('tries the CRLF form of what was signed only when told to, and keeps the bytes that came', async () => {
  const canonical = bytesOf(payload('ISA*00*\r\nGS*PO\r\n'));
  const message = signed(file, them, { signature: signatureOf(canonical, them) });
  expect(await refusalOf(message)).toMatch(/^integrity-check-failed/);
  const opened = await unpack(message, { triesCrlf: true, chunkSizes: [1] });
  expect(opened).toMatchObject({ content: file.body, mic: { value: micOf(canonical) } });
});

test('every failure of decryption gets the same answer', async () => {
  const inner = signed(file, them);
  const good = encrypted(inner, us);
  const changed = (at, bytes) => {
    const body = Buffer.from(good.body);
    body.set(bytes, at);
    return { ...good, body };
  };
  const keyAt = good.body.indexOf(Buffer.from('04820100', 'hex')) + 4;
  const paddingAt = good.body.length - 17;
  const messages = [
    changed(keyAt, publicEncrypt({ key: us.cert, padding: constants.RSA_NO_PADDING }, Buffer.alloc(256, 1))),
    changed(keyAt, publicEncrypt({ key: us.cert, padding: constants.RSA_PKCS1_PADDING }, randomBytes(32))),
    changed(keyAt, publicEncrypt({ key: us.cert, padding: constants.RSA_PKCS1_PADDING }, randomBytes(16))),
    changed(keyAt, Buffer.alloc(256, 255)),
    changed(paddingAt, [good.body[paddingAt] ^ 0x80]),
    { ...good, body: good.body.subarray(0, -16) },
    { ...good, body: concat('no CMS') },
    encrypted(inner, party('stranger')),
    encrypted(concat('no MIME'), us),
    encrypted(concat('\r\nno headers'), us),
    encrypted({ ...inner, body: inner.body.subarray(0, -8) }, us),
    encrypted({ ...inner, body: concat(inner.body, 'x') }, us),
  ];
  const answers = await Promise.all(messages.map((message) => refusalOf(message, { required: ['signed'] })));
  expect(new Set(answers)).toEqual(new Set(['decryption-failed: The message could not be decrypted.']));
});

test('a refusal of what is inside an envelope says nothing of its padding', async () => {
  const broken = compressed(file, randomBytes(40_000).fill(0, 0, 2));
  for (const good of [encrypted(payload(randomBytes(99)), us), encrypted(broken, us)]) {
    const body = Buffer.from(good.body);
    body[body.length - 17] ^= 0x80;
    const options = { required: ['signed'] };
    expect(await refusalOf({ ...good, body }, options)).toBe(await refusalOf(good, options));
  }
});

test('refuses a missing layer, a layer that comes twice, and what is not zlib', async () => {
  expect(await refusalOf(encrypted(file, us), { required: ['signed'] })).toMatch(
    /^insufficient-message-security.*signed/,
  );
  expect(await refusalOf(signed(file, them), { required: ['encrypted'] })).toMatch(/^insufficient-message-security/);
  expect(await refusalOf(compressed(signed(compressed(file), them)))).toMatch(/compressed twice/);
  expect(await refusalOf(signed(signed(file, them), them))).toMatch(/signed twice/);
  expect(await refusalOf(encrypted(signed(compressed(file, concat('no zlib')), them), us))).toMatch(
    /^decompression-failed/,
  );
  const whole = deflateSync(bytesOf(file));
  for (const stream of [gzipSync(bytesOf(file)), deflateRawSync(bytesOf(file)), whole.subarray(0, -3)])
    expect(await refusalOf(compressed(file, stream))).toMatch(/^decompression-failed/);
});

test('stops at its limits on inflating, headers and nesting', async () => {
  const bomb = compressed(payload(Buffer.alloc(2 ** 24)));
  expect(await refusalOf(bomb, { maxInflatedBytes: 100_000 })).toMatch(/^decompression-failed.*limit of 100000/);
  expect(await refusalOf(signed(payload('', 'a'.repeat(20_000)), them))).toMatch(/within 16384 bytes/);
  const start = bomb.body.subarray(0, bomb.body.indexOf(Buffer.from('2480', 'hex')));
  const nested = { ...bomb, body: concat(start, '\x24\x80'.repeat(100_000)) };
  expect(await refusalOf(nested)).toMatch(/^decompression-failed: The CMS structure/);
  const signature = concat('\x30\x80'.repeat(50_000));
  expect(await refusalOf(signed(file, them, { signature }))).toMatch(/^authentication-failed/);
});

test.each([
  ['attachment; FileName = a b.edi', 'a b.edi'],
  ['attachment; filename=""a.edi""', 'a.edi'],
  ['attachment; filename="\\"a;b.edi\\""', 'a;b.edi'],
  ['attachment; filename="C:\\out\\a.edi"', 'a.edi'],
  ['attachment; filename=../../etc/passwd', 'passwd'],
  [Buffer.from('attachment; filename=订单à').toString('latin1'), '订单à'],
  ['attachment; filename="=?UTF-8?B?6K6i5Y2V?= =?iso-8859-1?Q?_=FC.csv?="', '订单 ü.csv'],
  ["attachment; filename=x; filename*0*=utf-8''%E8%AE; filename*1*=%A2; filename*2=.csv", '订.csv'],
  ['attachment; filename=smime.p7m', undefined],
  ['attachment; filename=..', undefined],
  ['attachment', undefined],
])('reads the file name in %s', (header, name) => {
  expect(fileNameOf({ 'content-disposition': header })).toBe(name);
});
