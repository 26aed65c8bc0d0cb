import { randomBytes, sign } from 'node:crypto';
import { deflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import {
  bytesOf,
  compressed,
  concat,
  decrypt,
  encrypted,
  inLines,
  micOf,
  openssl,
  payload,
  report,
  signatureOf,
  signed,
  split,
} from '@/e2e/servers/as2-openssl';
import { mdnFields } from '@/e2e/servers/as2-partner';
import { as2Rig, asksForMdn, disposition, sealed, them, us } from '@/e2e/support/as2-rig';
import { childrenOf, firstElement, tags } from '@/lib/as2/cms/ber';
import { der, oid, sequence, set } from '@/lib/as2/cms/der';
import { inboundLimits } from './limits';

// What AS2 programs have been seen to do, or to fail at.

const file = payload('ISA*00*\nGS*PO\r\n');
const taken = (hashed) => ({
  Disposition: disposition('processed'),
  'Received-Content-MIC': `${micOf(hashed)}, sha-256`,
});

/** OpenSSL's signature with one more signed attribute, which comes last whatever its order should be. */
function signatureWith(attribute) {
  const [type, wrapper] = childrenOf(firstElement(signatureOf(bytesOf(file), them)));
  const fields = childrenOf(firstElement(wrapper.content));
  const signer = childrenOf(firstElement(fields.pop().content));
  const attributes = concat(signer[3].content, attribute);
  const parts = signer.map(({ bytes }) => bytes);
  parts[3] = der(tags.context0, attributes);
  parts[5] = der(tags.octets, sign('sha256', der(tags.set, attributes), them.key));
  return sequence(
    type.bytes,
    der(tags.context0, sequence(...fields.map(({ bytes }) => bytes), set(sequence(...parts)))),
  );
}

const signatureIn = ({ request }) =>
  /pkcs7-signature; name.*?Encoding: (\w+).*?\r\n\r\n(.*?)\r\n--/s.exec(decrypt(request.body, them).toString('latin1'));

test('a signed compressed part without a transfer encoding is read as binary', async () => {
  const rig = await as2Rig();
  const content = randomBytes(5000);
  const part = compressed(payload(content));
  expect(await rig.receiptFor(sealed(part))).toMatchObject(taken(bytesOf(part)));
  expect(await rig.received()).toEqual([['order.edi', content]]);
});

test('bare and mixed line ends verify, and are stored and sent byte for byte', async () => {
  const rig = await as2Rig();
  const text = '\na\nb\r\nc\r \n\r\n';
  expect(await rig.receiptFor(sealed(payload(text)))).toMatchObject(taken(bytesOf(payload(text))));
  expect(await rig.received()).toEqual([['order.edi', concat(text)]]);
  await rig.queueTexts([['a.edi', text]]);
  expect(rig.partner.messages[0].content).toEqual(concat(text));
});

test('a receipt with a raw signature, no signed attributes, odd letter case and a part without headers is a success', async () => {
  const rig = await as2Rig();
  rig.partner.script = ({ id, mic }) => {
    const fields = {
      'original-message-id': id,
      'RECEIVED-CONTENT-MIC': `${mic},sha256`,
      Disposition: 'Automatic-action/mdn-sent-automatically;processed',
    };
    return signed(report(fields, '\r\nReceived.'), them, {
      flags: ['-noattr', '-md', 'sha1'],
      micalg: 'sha1',
      isBinary: true,
    });
  };
  await rig.queue('a.edi');
  expect(await rig.file()).toMatchObject({
    status: 'success',
    as2: { receipt: { result: 'confirmed', text: 'Received.' } },
  });
});

test('a Message-ID without brackets or without @ is echoed unchanged', async () => {
  const rig = await as2Rig();
  for (const id of ['MOKOnode1-17@host', '<20270301.1>', `../${'x'.repeat(995)}`])
    expect(await rig.receiptFor(sealed(file), { 'Message-ID': id })).toMatchObject({
      'Original-Message-ID': id,
      ...taken(bytesOf(file)),
    });
});

test('the algorithm-protection attribute is accepted, and not sent', async () => {
  const rig = await as2Rig();
  const algorithms = sequence(
    sequence(oid('2.16.840.1.101.3.4.2.1')),
    der(tags.context0 + 1, oid('1.2.840.113549.1.1.1')),
  );
  const signature = signatureWith(sequence(oid('1.2.840.113549.1.9.52'), set(algorithms)));
  expect(await rig.receiptFor(encrypted(signed(file, them, { signature }), us))).toMatchObject(taken(bytesOf(file)));
  await rig.queue('a.edi');
  const printed = `${openssl('cms -cmsout -print -inform DER'.split(' '), Buffer.from(signatureIn(rig.partner.messages[0])[2], 'base64'))}`;
  const attributes = printed.slice(printed.indexOf(' signedAttrs:')).match(/(?<=object: )\w+/g);
  expect(attributes).toEqual(['contentType', 'signingTime', 'messageDigest']);
});

test('an attribute that cannot be decoded stays opaque', async () => {
  const rig = await as2Rig();
  const signature = signatureWith(sequence(oid('1.2.3'), der(tags.set, concat('\x30\x99\xff\0'))));
  expect(await rig.receiptFor(encrypted(signed(file, them, { signature }), us))).toMatchObject(taken(bytesOf(file)));
});

test('the MIC is over the signed part, whether compression is inside it or around it', async () => {
  const rig = await as2Rig();
  expect(await rig.receiptFor(sealed(compressed(file)))).toMatchObject(taken(bytesOf(compressed(file))));
  expect(await rig.receiptFor(encrypted(compressed(signed(file, them)), us))).toMatchObject(taken(bytesOf(file)));
  await rig.save({ settings: { compress: true } });
  await rig.queue('a.edi');
  expect(rig.partner.messages[0].name).toBe('smime.p7z');
  expect(await rig.file(2)).toMatchObject({ status: 'success' });
});

test.each([
  ['sha1', (mic) => `${mic},SHA1`, 'success'],
  ['sha1', (mic) => `${mic}, rsa-sha1`, 'success'],
  ['sha256', (mic) => `${mic} , SHA-256`, 'success'],
  ['sha512', (mic) => `${mic.slice(0, 76)}\r\n ${mic.slice(76)}, sha512`, 'success'],
  ['sha512', (mic) => `${mic.slice(0, 76)}\r\n${mic.slice(76)}, sha512`, 'success'],
  ['sha256', () => `${micOf(concat('other'))}, sha-256`, 'unsent'],
  ['sha256', () => undefined, 'unsent'],
])('a MIC in %s is compared as a digest, however it is written (%#)', async (digest, write, status) => {
  const rig = await as2Rig({ sign: digest });
  rig.partner.script = (message) =>
    rig.partner.mdnFor(message, { 'Received-Content-MIC': write(micOf(message.signedBytes, digest)) });
  await rig.queue('a.edi');
  expect(await rig.file()).toMatchObject({ status, cause: status === 'unsent' ? { code: 'receipt-mismatch' } : null });
});

test('an unsigned message gets its MIC in the first digest that it asks for, or else in SHA-1', async () => {
  const rig = await as2Rig({ sign: 'none' });
  const micFor = async (options) =>
    (await rig.receiptFor(encrypted(file, us), { 'Disposition-Notification-Options': options }))[
      'Received-Content-MIC'
    ];
  const options =
    'signed-receipt-protocol=optional,pkcs7-signature;\tsigned-receipt-micalg=optional, gost, SHA256, sha1';
  expect(await micFor(options)).toBe(`${micOf(bytesOf(file))}, SHA256`);
  expect(await micFor(undefined)).toBe(`${micOf(bytesOf(file), 'sha1')}, sha1`);
});

test('a receipt is matched by partner and Original-Message-ID alone', async () => {
  const rig = await as2Rig({ mdn: 'async' });
  await rig.queue('a.edi');
  const [{ id, mic }] = rig.partner.messages;
  const mdn = rig.partner.mdnFor({ id: id.slice(1, -1), mic }, { 'Final-Recipient': 'rfc822; someone@else' });
  expect(await rig.post(mdn, { 'Message-ID': undefined })).toMatchObject({ status: 200 });
  expect(await rig.file()).toMatchObject({ status: 'success' });
});

test.each([{ status: 200 }, { status: 500 }])(
  'a receipt that comes before the answer to our POST stands (%o)',
  async (answer) => {
    const rig = await as2Rig({ mdn: 'async' });
    rig.partner.script = (message) => rig.partner.post(rig.as2Url, rig.partner.mdnFor(message)).then(() => answer);
    await rig.queue('a.edi');
    await rig.pass(86_400_000);
    expect(await rig.file()).toMatchObject({ status: 'success', cause: null });
    expect((await rig.status()).files).toMatchObject({ unsent: 0, success: 1 });
    expect(rig.partner.messages).toHaveLength(1);
  },
);

test('a large message that asks for an asynchronous receipt gets 200 once it is stored, before it is unpacked', async () => {
  const rig = await as2Rig();
  const large = payload(randomBytes(inboundLimits.unpackFirstBytes));
  const { promise: unpacking, resolve: letUnpack } = withResolvers();
  const { disk } = rig.store;
  const stage = disk.stage.bind(disk);
  let calls = 0;
  // The first call stores the request, and the second its file.
  disk.stage = async (...given) => (calls++ === 0 ? stage(...given) : unpacking.then(() => stage(...given)));
  const headers = { ...asksForMdn, 'Receipt-Delivery-Option': `${rig.partner.http.url}/mdn?id=7` };
  expect(await rig.partner.post(rig.as2Url, sealed(large), headers)).toMatchObject({
    status: 200,
    body: Buffer.alloc(0),
  });
  expect(await rig.files()).toEqual([]);
  letUnpack();
  await rig.pass(0);
  expect(rig.partner.mdns).toMatchObject([{ path: '/mdn?id=7' }]);
  expect(mdnFields(rig.partner.mdns[0], us)).toMatchObject(taken(bytesOf(large)));
});

function withResolvers() {
  let resolve: () => void;
  return { promise: new Promise((settle) => (resolve = settle)), resolve };
}

test('messages and receipts carry Content-Length and are never chunked, though chunks are accepted', async () => {
  const rig = await as2Rig();
  await rig.queueTexts([
    ['small', 'a'],
    ['large', 'a'.repeat(3_000_000)],
  ]);
  const sync = await rig.post(sealed(file), { ...asksForMdn, 'Transfer-Encoding': 'chunked', Expect: '100-continue' });
  await rig.post(sealed(file), { ...asksForMdn, 'Receipt-Delivery-Option': `${rig.partner.http.url}/mdn` });
  const sent = [...rig.partner.http.requests, sync];
  expect(sent).toHaveLength(4);
  for (const { headers, body } of sent)
    expect([headers['content-length'], headers['transfer-encoding'], headers.expect]).toEqual([
      `${body.length}`,
      undefined,
      undefined,
    ]);
  expect(mdnFields(sync, us)).toMatchObject(taken(bytesOf(file)));
});

const folded = ({ headers, body }) => ({
  headers: { 'Content-Type': headers['Content-Type'].replace('; boundary', ';\r\n\tboundary') },
  body,
});

test('a folded Content-Type is read inside MIME and in an HTTP answer, and never sent', async () => {
  const rig = await as2Rig();
  expect(await rig.receiptFor(encrypted(folded(signed(file, them)), us))).toMatchObject(taken(bytesOf(file)));
  rig.partner.script = (message, response) => {
    const { headers, body } = folded(rig.partner.mdnFor(message));
    response.socket.end(
      concat('HTTP/1.1 200 OK\r\n', bytesOf({ headers: { ...headers, 'Content-Length': body.length }, body })),
    );
    return 'handled';
  };
  await rig.queue('a.edi');
  expect(await rig.file(1)).toMatchObject({ status: 'success' });
  expect(`${decrypt(rig.partner.messages[0].request.body, them)}`).not.toMatch(/\n[ \t]/);
});

test.each([
  [true, 200],
  [false, 400],
])('a folded HTTP header in a request: with the option %s it gets %i', async (takesFoldedHeaders, status) => {
  const rig = await as2Rig({ encrypt: 'none' }, {}, { takesFoldedHeaders });
  const { headers, body } = folded(signed(file, them));
  const names = { 'AS2-From': 'THEM', 'AS2-To': 'US', 'Message-ID': '1', 'Content-Length': body.length };
  const { socket, heard } = rig.rawRequest('POST /as2', { ...names, ...headers });
  socket.write(body);
  expect(await heard(/\r\n\r\n/)).toContain(`HTTP/1.1 ${status}`);
  expect(await rig.files()).toHaveLength(Number(takesFoldedHeaders));
});

test('AS2 names with a space, a quote, or a last ! or ; are found, and quoted only where they must be', async () => {
  const rig = await as2Rig({ localId: 'Our "Big" Shop', partnerId: 'THEM!;' });
  const quoted = '"Our \\"Big\\" Shop"';
  for (const from of ['THEM!;', '"THEM!;"']) {
    const answer = await rig.post(sealed(file), { ...asksForMdn, 'AS2-To': quoted, 'AS2-From': from });
    expect(answer.headers).toMatchObject({ 'as2-from': quoted, 'as2-to': from });
    expect(mdnFields(answer, us)).toMatchObject({
      'Original-Recipient': `rfc822; ${quoted}`,
      'Final-Recipient': `rfc822; ${quoted}`,
    });
  }
  await rig.queue('a.edi');
  expect(rig.partner.messages[0].request.headers).toMatchObject({ 'as2-from': quoted, 'as2-to': 'THEM!;' });
});

test('CMS with open lengths is read by its lengths, with zeros inside it and a line end after it', async () => {
  const rig = await as2Rig({ sign: 'none', encrypt: 'none' });
  const zeros = payload(Buffer.alloc(5000));
  for (const message of [
    compressed(zeros, deflateSync(bytesOf(zeros), { level: 0 })),
    encrypted(zeros, us, ['-aes256', '-stream']),
  ])
    expect(await rig.receiptFor({ ...message, body: concat(message.body, '\n') })).toMatchObject(taken(bytesOf(zeros)));
});

test('a base64 payload is hashed as it came, and stored decoded', async () => {
  const rig = await as2Rig({ sign: 'none' });
  const content = randomBytes(500);
  const encoded = payload(inLines(content), 'a.bin', { 'Content-Transfer-Encoding': 'BASE64' });
  for (const message of [sealed(encoded), encrypted(encoded, us)])
    expect(await rig.receiptFor(message)).toMatchObject(taken(bytesOf(encoded)));
  expect(await rig.received()).toEqual(Array(2).fill(['a.bin', content]));
});

test('our signature is in base64, and so is the payload for a partner that needs that', async () => {
  const rig = await as2Rig();
  await rig.queue('a.edi');
  await rig.save({ settings: { base64: true } });
  await rig.queue('b.edi');
  const { messages } = rig.partner;
  expect(messages.map((message) => signatureIn(message)[1])).toEqual(['base64', 'base64']);
  expect(messages.map(({ signedBytes }) => split(signedBytes).headers['Content-Transfer-Encoding'])).toEqual([
    'binary',
    'base64',
  ]);
  expect(`${messages[1].content}`).toBe('contents of b.edi');
  expect(await rig.file(1)).toMatchObject({ status: 'success' });
});
