import { expect, test } from 'vitest';
import { ownPath } from './own-path';

test('keeps a path of the console, with its filters', () => {
  expect(ownPath('/activity?log=audit')).toBe('/activity?log=audit');
  expect(ownPath('/ports/订单/settings')).toBe('/ports/%E8%AE%A2%E5%8D%95/settings');
});

test.each([
  'https://example.com/',
  '//example.com',
  '/\\example.com',
  '/.//example.com',
  '/\t/example.com',
  'javascript:alert(1)',
  'http://',
  undefined,
])('leads to the dashboard in place of %s', (wanted) => {
  expect(ownPath(wanted)).toBe('/');
});
