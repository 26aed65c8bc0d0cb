import { expect, test } from 'vitest';
import { causeOf, ReplyReader, saysMissing } from './replies';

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

test.each([
  ['550 /out: No such file or directory', true],
  ['550 /out/denied.csv: No such file or directory', true],
  ['450 No files found', true],
  ['550 No data sets found.', true],
  ['550 The system cannot find the file specified.', true],
  ['550 File not found or permission denied', false],
  ['550 /out/empty.csv: Operation not permitted', false],
  ['550 Failed.', false],
  ['500 Command not found', false],
])('"%s" says that nothing is there: %s', (text, expected) => {
  expect(saysMissing({ code: Number(text.slice(0, 3)), text })).toBe(expected);
});

test('a file’s name is not taken for the server’s words', () => {
  expect(causeOf({ code: 550, text: '550 /in/quota.csv: Bad file' })).toEqual({ code: 'rejected' });
});
