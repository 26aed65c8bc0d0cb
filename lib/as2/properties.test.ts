import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compressed, concat, encrypted, payload, report, signed } from '@/e2e/servers/as2-openssl';
import { inChunks, lowerCased, ourIdentity, pack, theirIdentity, them, unpack, us } from '@/e2e/support/as2-kit';
import { fileNameSchema } from '@/lib/model/file-name';
import { ByteReader, collect } from './byte-reader';
import { tags } from './cms/ber';
import { BerStream } from './cms/ber-stream';
import { der } from './cms/der';
import { MessageRefused } from './failure';
import { readMdn } from './mdn/read';
import { receiptRequestOf } from './mdn/request';
import { writeMdn } from './mdn/write';
import { dispositionOf, fileNameOf } from './mime/file-name';
import { parseParameters } from './mime/headers';
import { MultipartReader } from './mime/multipart';
import { decodedBody } from './mime/transfer-encoding';

const check = (numRuns, ...property) => fc.assert(fc.asyncProperty(...property), { seed: 1, numRuns });
const chunkSizes = fc.array(fc.integer({ min: 1, max: 300 }), { minLength: 1, maxLength: 5 });
const bytes = fc.uint8Array({ maxLength: 600, size: 'max' }).map(Buffer.from);
const awkward = fc
  .array(fc.constantFrom('\r', '\n', '\r\n', '--', '-', 'bx', '\n--bx', '\r\n--b-x', '\0\0', ' x', 'x'.repeat(90)), {
    maxLength: 30,
  })
  .map((pieces) => concat(...pieces));

test('a multipart body gives back its parts, however it is cut', () =>
  check(
    1000,
    fc.array(awkward, { minLength: 1 }),
    fc.constantFrom('\r\n', '\n'),
    chunkSizes,
    async (parts, end, sizes) => {
      const body = concat('preamble', ...parts.flatMap((part) => [`${end}--b \t${end}`, part]), `${end}--b--`);
      const reader = await MultipartReader.open(
        new ByteReader(inChunks(body, sizes)),
        parseParameters('x; Boundary=b'),
      );
      const found = [];
      while (!reader.isClosed) found.push(await collect(reader.next(), Infinity));
      expect(found).toEqual(parts);
    },
  ));

test('base64 and quoted-printable are undone, however they are cut', () =>
  check(300, fc.array(bytes, { maxLength: 3 }), chunkSizes, async (pieces, sizes) => {
    const content = Buffer.concat(pieces);
    const escaped = (byte) =>
      byte > 64 && byte < 123 ? String.fromCharCode(byte) : `=${byte.toString(16).padStart(2, '0')}`;
    const forms = {
      base64: pieces.map((piece) => piece.toString('base64').replace(/.{7}/g, '$&\r\n')).join(''),
      'Quoted-Printable': [...content].map((byte, at) => escaped(byte) + (at % 9 ? '' : '= \r\n')).join(''),
    };
    for (const [encoding, text] of Object.entries(forms)) {
      const body = decodedBody({ 'content-transfer-encoding': encoding }, inChunks(concat(text), sizes));
      expect(await collect(body, Infinity)).toEqual(content);
    }
  }));

test('a file name comes back as it was written', () =>
  check(
    1000,
    fc.string({ unit: fc.oneof(fc.constantFrom(...`"';=% a.`), fc.string({ unit: 'grapheme', maxLength: 1 })) }),
    async (stem) => {
      const name = `a${stem}.edi`;
      fc.pre(fileNameSchema.safeParse(name).success);
      expect(fileNameOf({ 'content-disposition': dispositionOf(name) })).toBe(name);
    },
  ));

const { string: berString } = fc.letrec((tie) => ({
  string: fc.oneof(
    { maxDepth: 4 },
    fc.oneof(bytes, awkward).map((content) => ({ content, ber: der(tags.octets, content) })),
    fc.tuple(fc.array(tie('string'), { maxLength: 4 }), fc.boolean()).map(([chunks, isOpen]) => {
      const inner = Buffer.concat(chunks.map(({ ber }) => ber));
      const content = Buffer.concat(chunks.map((chunk) => chunk.content));
      return { content, ber: isOpen ? concat('\x24\x80', inner, '\0\0') : der(0x24, inner) };
    }),
  ),
}));

test('a BER string is read whole, in any nesting of chunks and with either kind of length', () =>
  check(1000, berString, fc.boolean(), chunkSizes, async ({ content, ber }, isOpen, sizes) => {
    const whole = isOpen ? concat('\x30\x80', ber, '\0\0') : der(tags.sequence, ber);
    const stream = await BerStream.open(new ByteReader(inChunks(whole, sizes)));
    await stream.enter(tags.sequence);
    expect(await collect(stream.octets(tags.octets), Infinity)).toEqual(content);
    await stream.finish();
  }));

const packing = fc.record({
  digest: fc.constantFrom(undefined, 'sha1', 'sha256', 'sha512'),
  cipher: fc.constantFrom(undefined, 'aes128-cbc', 'aes256-cbc', '3des-cbc'),
  compress: fc.boolean(),
  usesBase64: fc.boolean(),
  usesPss: fc.boolean(),
  usesOaep: fc.boolean(),
});

test('every combination of layers gives back the file, with a MIC that the sender expects', () =>
  check(200, fc.oneof(bytes, awkward), packing, chunkSizes, async (content, layers, sizes) => {
    const message = await pack(content, layers);
    const opened = await unpack(message, { chunkSizes: sizes });
    expect(opened).toMatchObject({ name: 'order.edi', content });
    expect(message.mics).toContainEqual(opened.mic);
  }));

test('a receipt gives back its Message-ID and MIC', () =>
  check(100, fc.stringMatching(/^[!-~]{1,200}$/), bytes, async (messageId, digest) => {
    const headers = {
      'disposition-notification-to': '',
      'disposition-notification-options': 'signed-receipt-protocol=optional,pkcs7-signature',
    };
    const mic = { digest: 'sha384', value: digest.toString('base64') };
    const original = { from: 'a', to: 'b', messageId, request: receiptRequestOf(headers, true) };
    const mdn = await writeMdn(original, { mic }, 0, { identity: ourIdentity });
    const read = await readMdn(lowerCased(Object.fromEntries(mdn.headers)), mdn.body, [ourIdentity]);
    expect(read).toMatchObject({ originalMessageId: messageId, mic, error: undefined, isSigned: true });
    expect(read.signer).toBe(ourIdentity);
  }));

const damage = fc.array(fc.tuple(fc.nat(), fc.nat(3), fc.uint8Array({ maxLength: 3 })), { minLength: 1, maxLength: 3 });

function damaged({ headers, body }, edits) {
  const edit = (before, [place, cut, added]) =>
    Buffer.concat([before.subarray(0, place % before.length), added, before.subarray((place % before.length) + cut)]);
  return { headers, body: edits.reduce(edit, body) };
}

const refused = (error) => void expect(error).toBeInstanceOf(MessageRefused);

test('a damaged signed message is refused, or gives the very file', () => {
  const file = payload('ISA*00*\n'.repeat(40));
  const messages = [signed(file, them), signed(compressed(file), them), compressed(signed(file, them))];
  messages.push(...messages.map((message) => encrypted(message, us, ['-aes128', '-stream'])));
  return check(1500, fc.constantFrom(...messages), damage, async (message, edits) => {
    const opened = await unpack(damaged(message, edits), { required: ['signed'] }).catch(refused);
    if (opened) expect(opened).toMatchObject({ name: 'order.edi', content: file.body });
  });
});

test('a damaged signed receipt is never trusted with other words', () => {
  const mdn = signed(report({ 'Original-Message-ID': '<1@a>', Disposition: 'a/b; processed/error: x' }), them);
  return check(1500, damage, async (edits) => {
    const read = await readMdn(lowerCased(mdn.headers), damaged(mdn, edits).body, [theirIdentity]).catch(refused);
    if (read?.signer) expect(read).toMatchObject({ originalMessageId: '<1@a>', error: 'x' });
  });
});
