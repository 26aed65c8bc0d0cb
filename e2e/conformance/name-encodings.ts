import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { forTest } from '../servers/transport-kit';
import type { Enrolment } from './enrolment';
import { faultOf, Harness, listAll } from './harness';

/** Bytes as `iconv` gives them, one character each. In Shift_JIS, the second byte of 表 is a backslash. */
const samples = [
  { nameEncoding: 'GB2312', text: '发票', bytes: '\xb7\xa2\xc6\xb1', lacking: '😀' },
  { nameEncoding: 'Shift-JIS', text: '表示', bytes: '\x95\x5c\x8e\xa6', lacking: '发' },
  { nameEncoding: 'cp1252', text: 'März€', bytes: 'M\xe4rz\x80', lacking: '发' },
];

const raw = (path: string) => Buffer.from(path, 'latin1');
const namesIn = (path: string) => readdirSync(raw(path), 'latin1').sort();

/** For a partner that keeps names as bytes on this machine's disk. */
export function testNameEncodings({ name, transport, schema, start }: Enrolment<unknown>): void {
  async function setUp() {
    const partner = await forTest(start());
    const out = partner.receiveDirectory as string;
    const harness = await Harness.create({ transport, schema }, partner.settings);
    return { harness, paths: partner.settings, out, sent: `${dirname(out)}/in` };
  }

  test.each(samples)(
    `${name} keeps names and paths in $nameEncoding`,
    async ({ nameEncoding, text, bytes, lacking }) => {
      const { harness, paths, out, sent } = await setUp();
      for (const folder of [sent, out]) mkdirSync(raw(`${folder}/${bytes}`), 0o777);
      writeFileSync(raw(`${out}/${bytes}/${bytes}.csv`), 'theirs');
      const settings = {
        nameEncoding,
        sendPath: `${paths.sendPath}/${text}`,
        subfolders: true,
        afterReceive: 'delete',
      };
      await harness.send(await harness.file(`${text}001.csv`), { settings });
      const refused = harness.send(await harness.file(`${lacking}.csv`), { settings });
      expect(await faultOf(refused)).toMatchObject({ reason: 'name-unencodable', isConnectionFault: false });
      expect(namesIn(`${sent}/${bytes}`)).toEqual([`${bytes}001.csv`]);

      const source = await harness.connect('receive', { settings });
      const [file] = await listAll(source);
      expect(file).toMatchObject({ name: `${text}.csv`, folder: text });
      for await (const chunk of source.fetch(file)) expect(String(chunk)).toBe('theirs');
      await source.removal.remove(file);
      expect(namesIn(`${out}/${bytes}`)).toEqual([]);

      const wrongPath = harness.settings({ settings: { nameEncoding, sendPath: `/${lacking}` } });
      expect(await transport.checkSettings(wrongPath, harness.options('send'))).toMatchObject({
        sendPath: { code: 'not-in-encoding' },
      });
    },
  );

  test(`${name} sends no UTF-8 name into a folder of GBK names, and the test says why`, async () => {
    const { harness, out, sent } = await setUp();
    const theirs = `${samples[0].bytes}.csv`;
    for (const folder of [sent, out]) writeFileSync(raw(`${folder}/${theirs}`), '');
    expect(await faultOf(harness.send(await harness.file('发票001.csv')))).toMatchObject({ reason: 'name-not-utf8' });
    await harness.send(await harness.file('plain.csv'));
    expect(namesIn(sent)).toEqual(['plain.csv', theirs]);
    const hints = [];
    await transport.test(harness.settings(), {
      ...harness.options('send'),
      onStage() {},
      onHint: (hint) => hints.push(hint),
    });
    expect(hints).toContain('foreign-names');
  });
}
