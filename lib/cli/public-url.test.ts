import { expect, test } from 'vitest';
import { publicUrlOf } from './public-url';

const main = new URL('http://127.0.0.1:3000');
const partner = new URL('http://127.0.0.1:4080');

test.each([
  [{ publicUrl: 'https://files.example.com' }, partner, 'http://inside:3000', 'https://files.example.com'],
  [{}, null, 'https://console.example.com', 'https://console.example.com'],
  [{}, null, 'http://', 'http://127.0.0.1:3000'],
  [{}, null, undefined, 'http://127.0.0.1:3000'],
  [{}, partner, 'http://inside:3000', 'http://127.0.0.1:4080'],
  [{ partnerHost: '0.0.0.0' }, partner, 'http://inside:3000', 'http://inside:4080'],
])('with %o and the partner listener %s, a caller at %s is given %s', (flags, partner, origin, expected) => {
  expect(publicUrlOf({ host: '127.0.0.1', ...flags }, { main, partner }, origin)).toBe(expected);
});
