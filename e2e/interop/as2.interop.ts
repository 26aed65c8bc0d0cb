import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { afterAll, describe, expect, test } from 'vitest';
import { MessageRefused } from '@/lib/as2/failure';
import { readMdn } from '@/lib/as2/mdn/read';
import { receiptRequestOf } from '@/lib/as2/mdn/request';
import { writeMdn } from '@/lib/as2/mdn/write';
import {
  bytesOf,
  concat,
  decrypt,
  encrypted,
  micOf,
  openssl,
  payload,
  report,
  scratchPath,
  signed,
  split,
  verify,
} from '../servers/as2-openssl';
import { lowerCased, ourIdentity, pack, theirIdentity, them, unpack, us } from '../support/as2-kit';

const jars = ['bcprov', 'bcpkix', 'bcutil', 'bcmail', 'javax.mail', 'javax.activation'];
const classPath = jars.map((name) => `/usr/share/java/${name}.jar`).join(':');
const source = join(import.meta.dirname, 'BouncyCastle.java');
const java = spawn('java', ['-cp', classPath, source, them.certPath, them.keyPath, us.certPath], {
  stdio: ['pipe', 'pipe', 'inherit'],
});
const answers = createInterface({ input: java.stdout })[Symbol.asyncIterator]();
afterAll(() => void java.stdin.end());

async function bouncyCastle(command, entity, steps = []) {
  const [input, output] = [scratchPath('in'), scratchPath('out')];
  writeFileSync(input, bytesOf(entity));
  java.stdin.write(`${[command, input, output, ...steps].join('\t')}\n`);
  const { value: answer } = await answers.next();
  expect(answer).not.toMatch(/^failed/);
  return { answer, bytes: readFileSync(output) };
}

/** As HTTP would carry an entity that another program wrote. */
function unfolded(bytes) {
  const end = /\r?\n\r?\n/.exec(bytes.toString('latin1', 0, 2000));
  const headers = bytes
    .toString('latin1', 0, end.index)
    .replace(/\r?\n[ \t]+/g, ' ')
    .replace(/\r?\n/g, '\r\n');
  return split(concat(headers, '\r\n\r\n', bytes.subarray(end.index + end[0].length)));
}

const small = concat('ISA*00\nbare\rmixed\r\n\0\0--\r\n', randomBytes(3000), '\n');
// Over 1 MiB, CMS is written with open lengths.
const contents = [Buffer.alloc(0), small, randomBytes(2_500_000)];
const binaryFile = (content) => payload(content, 'order.edi', { 'Content-Transfer-Encoding': 'binary' });

const ourLayers = [
  { digest: 'sha256' },
  { cipher: 'aes256-cbc' },
  { digest: 'sha256', cipher: 'aes256-cbc' },
  { digest: 'sha1', cipher: '3des-cbc' },
  { digest: 'sha384', cipher: 'aes192-cbc' },
  { digest: 'sha512', cipher: 'aes128-cbc', usesPss: true, usesOaep: true },
  { digest: 'sha256', cipher: 'aes256-cbc', usesBase64: true },
];

async function ourMdn(result, micalg) {
  const options = `signed-receipt-protocol=required, pkcs7-signature; signed-receipt-micalg=required, ${micalg}`;
  const request = receiptRequestOf(
    { 'disposition-notification-to': 'a', 'disposition-notification-options': options },
    true,
  );
  const mdn = await writeMdn({ from: 'them', to: 'us', messageId: '<1@them>', request }, result, Date.now(), {
    identity: ourIdentity,
  });
  return { headers: Object.fromEntries(mdn.headers), body: mdn.body };
}

const ourResults = [
  [{ mic: { digest: 'sha256', value: micOf(small) } }, 'SHA256', `Received-Content-MIC: ${micOf(small)}, SHA256\r\n`],
  [{ refusal: new MessageRefused('decryption-failed', 'No.') }, 'sha1', 'processed/error: decryption-failed\r\n'],
];

const theirReport = report({
  'Original-Message-ID': '<1@us>',
  Disposition: 'automatic-action/MDN-sent-automatically; processed',
  'Received-Content-MIC': `${micOf(small)}, sha-256`,
});

async function expectTrusted({ headers, body }) {
  const read = await readMdn(lowerCased(headers), body, [ourIdentity, theirIdentity]);
  expect(read).toMatchObject({ originalMessageId: '<1@us>', error: undefined, mic: { value: micOf(small) } });
  expect(read.signer).toBe(theirIdentity);
}

describe('OpenSSL', () => {
  test.each(ourLayers)('opens our message with %o', async (layers) => {
    for (const content of contents) {
      const message = await pack(content, layers);
      let bytes = layers.cipher ? decrypt(message.body, them) : bytesOf(message);
      if (layers.digest) bytes = verify(bytes, us);
      expect(micOf(bytes, layers.digest)).toBe(message.mics[0].value);
      const { body } = split(bytes);
      expect((layers.usesBase64 ? Buffer.from(`${body}`, 'base64') : body).equals(content)).toBe(true);
    }
  });

  test.each([
    ['sha256', [], ['-aes256']],
    ['sha1', ['-noattr'], ['-des3', '-stream']],
    ['sha224', ['-keyid', '-nocerts'], ['-aes192', '-keyid']],
    ['sha384', ['-keyopt', 'rsa_padding_mode:pss'], ['-aes128', '-keyopt', 'rsa_padding_mode:oaep']],
    ['sha512', [], ['-aes256', '-stream', '-keyopt', 'rsa_padding_mode:oaep', '-keyopt', 'rsa_oaep_md:sha256']],
  ])('we open its message with %s %j %j', async (digest, signing, encryption) => {
    for (const content of contents) {
      const file = binaryFile(content);
      const opened = await unpack(
        encrypted(signed(file, them, { flags: ['-md', digest, ...signing], micalg: digest }), us, encryption),
      );
      expect(opened.content.equals(content)).toBe(true);
      expect(opened.mic).toEqual({ digest, value: micOf(bytesOf(file), digest) });
    }
  });

  test.each([[[]], [['-crlfeol']]])('we read the S/MIME that it writes itself, with %j', async (flags) => {
    const sign = (entity) =>
      unfolded(
        openssl(
          ['cms', '-sign', '-binary', '-signer', them.certPath, '-inkey', them.keyPath, ...flags],
          bytesOf(entity),
        ),
      );
    for (const content of [small, concat('ends in a return\r')])
      expect((await unpack(sign(binaryFile(content)))).content).toEqual(content);
    await expectTrusted(sign(theirReport));
  });

  test.each(ourResults)('verifies our receipt %#', async (result, micalg, line) => {
    expect(`${verify(bytesOf(await ourMdn(result, micalg)), us)}`).toContain(line);
  });
});

describe('Bouncy Castle', () => {
  const withCompression = [{}, ...ourLayers].map((layers) => ({ ...layers, compress: true }));
  test.each([...ourLayers, ...withCompression])('opens our message with %o', async (layers) => {
    for (const content of contents) {
      const message = await pack(content, { ...layers, name: '订单 1.edi' });
      const { answer, bytes } = await bouncyCastle('open', message);
      const found = [
        layers.cipher && 'encrypted',
        layers.digest && `signed:${message.mics[0].value}`,
        layers.compress && 'compressed',
      ];
      expect(answer).toBe([...found.filter(Boolean), '订单 1.edi'].join(' '));
      expect(bytes.equals(content)).toBe(true);
    }
  });

  test.each([
    'SHA256withRSA',
    'compress',
    'AES128_CBC',
    'compress AES192_CBC',
    'SHA1withRSA DES_EDE3_CBC',
    'compress SHA256withRSA AES256_CBC',
    'SHA512withRSA compress AES256_CBC',
    'SHA256withRSAandMGF1 compress',
  ])('we open its message made by %s', async (steps) => {
    for (const content of contents) {
      const file = binaryFile(content);
      const { answer, bytes } = await bouncyCastle('wrap', file, steps.split(' '));
      const opened = await unpack(unfolded(bytes));
      expect(opened.content.equals(content)).toBe(true);
      expect(opened.mic.value).toBe(answer || micOf(bytesOf(file)));
    }
  });

  test.each(ourResults)('verifies our receipt %#', async (result, micalg, line) => {
    const { answer, bytes } = await bouncyCastle('open', await ourMdn(result, micalg));
    expect(answer).toMatch(/^signed:\S+ message\/disposition-notification$/);
    expect(`${bytes}`).toContain(line);
  });

  test('we verify its receipt', async () => {
    await expectTrusted(unfolded((await bouncyCastle('wrap', theirReport, ['SHA256withRSA'])).bytes));
  });
});
