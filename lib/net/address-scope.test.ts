import { expect, test } from 'vitest';
import { leadsInward } from './address-scope';

test.each([
  ['203.0.113.1', '198.51.100.1', false],
  ['203.0.113.1', '10.1.2.3', true],
  ['2001:db8::1', '::ffff:127.0.0.1', true],
  ['2001:db8::1', 'fd12::1', true],
  ['10.0.0.1', '192.168.1.1', false],
  ['10.0.0.1', '169.254.0.9', true],
  ['10.0.0.1', '::1', true],
  ['127.0.0.1', '127.0.0.2', false],
  ['127.0.0.1', '203.0.113.1', false],
])('from %s to %s leads inward: %s', (from, to, expected) => {
  expect(leadsInward(from, to)).toBe(expected);
});
