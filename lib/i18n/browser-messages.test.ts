import { readdir, readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { browserMessages } from './catalogues';

test('components ask only for sections that the browser is given', async () => {
  const names = (await readdir('components', { recursive: true })).filter((name) => /\.tsx?$/.test(name));
  const sources = await Promise.all(names.map((name) => readFile(`components/${name}`, 'utf8')));
  const asked = new Set([...sources.join().matchAll(/useTranslations\('(\w+)/g)].map(([, section]) => section));
  expect(asked).toContain('leftOut');
  expect([...asked].filter((section) => !(section in browserMessages('en')))).toEqual([]);
});
