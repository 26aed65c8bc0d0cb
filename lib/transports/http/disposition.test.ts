import { expect, test } from 'vitest';
import { downloadName } from './disposition';

const url = new URL('https://example.com/out/daily%20orders.csv?key=abcdef');
const raw = (text) => Buffer.from(text).toString('latin1');

test.each([
  [undefined, 'daily orders.csv'],
  ['attachment; filename="a.csv"', 'a.csv'],
  ['attachment; filename="a;b \\"c\\".csv"; size=3', 'a;b "c".csv'],
  ['attachment; filename=my orders.csv', 'my orders.csv'],
  ['attachment;filename=a.csv;', 'a.csv'],
  ['filename=a.csv', 'a.csv'],
  ['inline; FileName = "a.csv', 'a.csv'],
  ['form-data; name="filename=x"; filename=a.csv; filename=b.csv', 'a.csv'],
  [raw('attachment; filename="订单 01.csv"'), '订单 01.csv'],
  [raw('attachment; filename=voilà'), 'voilà'],
  ['attachment; filename="M\xfcller.csv"', 'Müller.csv'],
  ['attachment; filename=%E8%AE%A2%E5%8D%95+1.csv', '订单+1.csv'],
  ['attachment; filename="100%.csv"', '100%.csv'],
  ['attachment; filename="50%ad.csv"', '50%ad.csv'],
  ['attachment; filename="=?UTF-8?B?6K6i5Y2V?= =?utf-8?Q?_1=2Ecsv?="', '订单 1.csv'],
  ["attachment; filename=x; filename*=UTF-8''%E8%AE%A2%E5%8D%95.csv", '订单.csv'],
  [`attachment; filename*="GBK'zh'%B6%A9%B5%A5.csv"`, '订单.csv'],
  ["attachment; filename*=nonsense''b.csv; filename=a.csv", 'a.csv'],
  ['attachment; filename="../../etc/passwd"', 'passwd'],
  ['attachment; filename="..%2F..%2Fa.csv"', 'a.csv'],
  ['attachment; filename="C:\\out\\a.csv"', 'a.csv'],
  ['attachment; filename=".."', 'daily orders.csv'],
  ["attachment; filename*=UTF-8''a%0Ab", 'daily orders.csv'],
  ['nonsense;;', 'daily orders.csv'],
])('with Content-Disposition %s the file is called %s', (disposition, name) => {
  expect(downloadName(disposition, url)).toBe(name);
});

test('a redirect names the file, unless it ends in a bare key', () => {
  expect(downloadName(undefined, url, new URL('/a.csv', url))).toBe('a.csv');
  expect(downloadName(undefined, url, new URL('/8f3a', url))).toBe('daily orders.csv');
});
