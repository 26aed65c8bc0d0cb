import { expect, test } from 'vitest';
import { maskedUrl } from './port-types/hidden-parts';
import { parseProxy, proxyBypassSchema, proxyFor, proxySchema } from './proxy';

test.each([
  [' Proxy.Example.com:3128 ', 'http://proxy.example.com:3128'],
  ['HTTP://proxy/', 'http://proxy:80'],
  ['socks5h://me@[::1]', 'socks5://me@[::1]:1080'],
  ['http://CORP\\me:a@b:c/d#?%@proxy:8080', 'http://CORP%5Cme:a%40b%3Ac%2Fd%23%3F%25@proxy:8080'],
  ['None', 'none'],
])('%j is kept as %s', (typed, kept) => {
  expect([proxySchema.parse(typed), proxySchema.parse(kept)]).toEqual([kept, kept]);
});

test.each([
  'proxy',
  'https://proxy:443',
  'https://me:secret@proxy:443',
  'socks4://proxy:1',
  'http://proxy:70000',
  'http://proxy/a.pac',
])('%s is refused', (typed) => expect(proxySchema.safeParse(typed).success).toBe(false));

test('a password of any characters is read whole and masked whole', () => {
  const kept = proxySchema.parse('socks5://me:密?a@b/c#@proxy:1080');
  expect(parseProxy(kept).password).toBe('密?a@b/c#');
  expect(maskedUrl(kept)).toBe('socks5://me:********@proxy:1080');
});

test('a bypassed domain covers its subdomains and no other name', () => {
  const way = { proxy: 'http://proxy:80', proxyBypass: proxyBypassSchema.parse('*.Corp.com； 10.0.0.1') };
  const hosts = ['corp.com', 'mail.corp.com', '10.0.0.1', 'notcorp.com', '110.0.0.1'];
  expect(hosts.filter((host) => proxyFor(host, way))).toEqual(['notcorp.com', '110.0.0.1']);
});
