import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { certificates } from '@/e2e/servers/certificates';
import { followRenewals, loadTlsPair } from './tls-files';

const { valid, wrongName: renewed, ca } = certificates();

async function filesWith(pair) {
  const folder = await mkdtemp(join(tmpdir(), 'breakwater-tls-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const paths = { certPath: join(folder, 'cert.pem'), keyPath: join(folder, 'key.pem') };
  const write = ({ cert, key }) => Promise.all([writeFile(paths.certPath, cert), writeFile(paths.keyPath, key)]);
  await write(pair);
  return { paths, write };
}

test.each([
  ['an empty certificate', { ...valid, cert: '' }, 'holds no whole certificate'],
  ['half a certificate', { ...valid, cert: valid.cert.slice(0, 300) }, 'holds no whole certificate'],
  ['half a chain', { ...valid, cert: valid.cert + ca.slice(0, 300) }, 'ends in the middle'],
  ['a chain cut in a BEGIN line', { ...valid, cert: valid.cert + ca.slice(0, 8) }, 'ends in the middle'],
  ['half a key', { ...valid, key: valid.key.slice(0, 100) }, 'holds no whole private key'],
  ['another key', { ...valid, key: renewed.key }, 'does not belong to the first certificate'],
])('%s is refused by name', async (_, pair, refusal) => {
  await expect(loadTlsPair((await filesWith(pair)).paths)).rejects.toThrow(refusal);
});

test.each([
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['a byte order mark', (text) => `\ufeff${text}`],
  ['notes between the blocks', (text) => `Bag Attributes\n---\n${text}\n- a note\n`],
  ['no final newline', (text) => text.trim()],
  ['both in one file', () => valid.key + valid.cert + ca],
])('files saved with %s are taken', async (_, saved) => {
  const pair = { cert: saved(valid.cert + ca), key: saved(valid.key) };
  expect(await loadTlsPair((await filesWith(pair)).paths)).toEqual(pair);
});

test('a renewal is used once it is whole and at rest, and each fault on the way is logged once', async () => {
  const { paths, write } = await filesWith(valid);
  const [used, codes] = [[], []];
  let look = async () => {};
  const clock = {
    after(_, callback) {
      look = callback;
      return () => {};
    },
  };
  const note = ({ code }) => codes.push(code);
  followRenewals({ paths, current: valid, clock, log: { info: note, warn: note }, use: (pair) => used.push(pair) });

  await write({ ...valid, cert: renewed.cert });
  for (let count = 0; count < 4; count += 1) await look();
  await rm(paths.keyPath);
  await look();
  await write(renewed);
  await look();
  expect([used, codes]).toEqual([[], ['tls-not-renewed', 'tls-not-renewed']]);

  const withChain = { ...renewed, cert: renewed.cert + ca };
  await write(withChain);
  for (let count = 0; count < 4; count += 1) await look();
  expect([used, codes.slice(2)]).toEqual([[withChain], ['tls-renewed']]);
});
