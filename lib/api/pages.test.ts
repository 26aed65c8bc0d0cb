import { expect, test } from 'vitest';
import { testApi } from '@/e2e/support/test-api';
import { cookieCaller } from './callers';

test('a page with no session leads to the login, and back', async () => {
  const { url } = await testApi();
  const locationOf = async (path) => (await fetch(url + path, { redirect: 'manual' })).headers.get('location');
  expect(await locationOf('/')).toBe('/login');
  expect(await locationOf('/ports/a.png?tab=1&_rsc=x')).toBe('/login?next=%2Fports%2Fa.png%3Ftab%3D1');
  expect([await locationOf('/login'), await locationOf('/setup?code=x')]).toEqual([null, null]);
});

test('each page has a policy with its own nonce, which the client cannot choose', async () => {
  const { url } = await testApi();
  const nonces = new Set();
  for (const _ of [1, 2]) {
    const answer = await fetch(`${url}/login`, { headers: { 'x-nonce': 'mine' } });
    const seen = await answer.json();
    const policy = answer.headers.get('content-security-policy');
    expect(policy).toBe(seen['content-security-policy']);
    expect(policy).toContain(`script-src 'self' 'nonce-${seen['x-nonce']}' 'strict-dynamic';`);
    nonces.add(seen['x-nonce']);
  }
  expect(nonces.size).toBe(2);
});

test.each([
  [{ 'sec-fetch-site': 'none' }, 'same-origin'],
  [{ 'sec-fetch-site': 'cross-site' }, 'same-origin'],
  [{}, null],
])('a browser that sends %j gets the opener policy %s', async (headers, policy) => {
  const { url } = await testApi();
  expect((await fetch(`${url}/login`, { headers })).headers.get('cross-origin-opener-policy')).toBe(policy);
});

test.each([
  [{ origin: 'https://other.example' }, 403],
  [{ origin: 'null' }, 403],
  [{ 'sec-fetch-site': 'same-site' }, 403],
  [{ origin: 'https://bw.example', 'sec-fetch-site': 'same-origin' }, 200],
  [{ origin: 'http://bw.example:8080', 'x-forwarded-host': 'bw.example:8080' }, 200],
])('with the headers %j, a cookie gets %i', async (from, status) => {
  const { url, signIn } = await testApi();
  const headers = { ...(await signIn()).headers, ...from };
  expect((await fetch(`${url}/ports`, { method: 'POST', headers })).status).toBe(status);
  expect((await fetch(`${url}/api/console/read/listPorts`, { headers })).status).toBe(status);
});

test.each([
  [false, '127.0.0.1'],
  [true, '192.0.2.2'],
])('with trustProxy %s, the client is %s', async (trustProxy, address) => {
  const { url, store } = await testApi({ trustProxy });
  const headers = { 'x-forwarded-for': '192.0.2.1, 192.0.2.2', 'x-breakwater-address': 'mine' };
  const seen = await (await fetch(`${url}/login`, { headers })).json();
  expect(await cookieCaller(store, new Headers(seen))).toMatchObject({ address });
});

test.each([
  [{ 'accept-language': 'zh-TW,zh;q=0.9' }, 'zh', 'UTC'],
  [
    { 'accept-language': 'zh', cookie: 'breakwater-locale=en; breakwater-time-zone=Asia%2FShanghai' },
    'en',
    'Asia/Shanghai',
  ],
  [{ cookie: 'breakwater-locale=xx; breakwater-time-zone=Mars/Base; breakwater-session=%E0' }, 'en', 'UTC'],
])('%j reads %s in %s', async (headers, locale, timeZone) => {
  const { store } = await testApi();
  expect(await cookieCaller(store, new Headers(headers))).toMatchObject({ actor: null, locale, timeZone });
});
