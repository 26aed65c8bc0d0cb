import { expect, test } from 'vitest';
import { literalPartsOf, maskFilter } from './file-mask';

test.each([
  ['*.edi, PO-??.xml', 'po-12.XML', ['.edi', '.xml']],
  ['order-{a,b}*.csv', 'order-b1.csv', ['order-']],
  ['[ab]x[cd].txt', 'axd.txt', ['.txt']],
  ['订单 (1)+*', '订单 (1)+a', ['订单 (1)+']],
  ['*', 'a', ['']],
])('a name that fits %s has one of its literal parts', (mask, name, parts) => {
  expect(maskFilter(mask)(name)).toBe(true);
  expect(literalPartsOf(mask)).toEqual(parts);
  expect(parts.some((part) => name.toLowerCase().includes(part.toLowerCase()))).toBe(true);
});
