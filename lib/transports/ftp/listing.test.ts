import { expect, test } from 'vitest';
import { parseEntry } from './listing';
import { ReplyReader } from './replies';

test.each([
  ['-rw-r--r--    1 1000     1000           12 Mar 03 10:15 my orders.csv', 'my orders.csv'],
  ['03-03-26  10:15AM                   12 my orders.csv', 'my orders.csv'],
  ['Type=FILE;Size=12;Modify=20260303101500.250; a;type=b.csv', 'a;type=b.csv'],
])('%s is a file of 12 bytes', (line, name) => {
  const entry = parseEntry(line);
  expect([entry.isFile, entry.name, entry.size]).toEqual([true, name, 12]);
});

test.each([
  ['total 12', null],
  ['type=file;size=1; ../up', null],
  ['type=file;size=1; M\xfcller', null],
  ['type=file;size=1; a\nb', null],
  ['something else', 'unknown'],
])('%j names no file', (line, outcome) => {
  expect(parseEntry(line)).toBe(outcome);
});

test('replies are the same however the text is cut', () => {
  const text = '220-Hello\r\n226 is not the end\r\n220-nor this\r\n220 Ready\r\n150 Go\n226\r\n';
  for (let cut = 0; cut <= text.length; cut++) {
    const reader = new ReplyReader();
    const replies = [...reader.read(text.slice(0, cut)), ...reader.read(text.slice(cut))];
    expect(replies.map(({ code }) => code)).toEqual([220, 150, 226]);
  }
});

test('a reply without end is refused', () => {
  expect(new ReplyReader().read(`220-${'x\r\n'.repeat(40_000)}`)).toBeNull();
});
