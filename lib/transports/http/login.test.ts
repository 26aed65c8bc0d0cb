import { expect, test } from 'vitest';
import { startHttpPartner } from '@/e2e/servers/http-partner';
import { driverOf, failureOf, forTest, smallFile } from '@/e2e/servers/transport-kit';
import { http } from '@/lib/model/port-types/http';
import { transport } from '.';

const driver = driverOf(transport, http.schema);
const sendMany = (session, count) => Array.from({ length: count }, (_, number) => session.send(smallFile(`${number}`)));

async function withOAuth(overrides = {}, expires_in = 3600) {
  const [partner, issuer] = await Promise.all([forTest(startHttpPartner()), forTest(startHttpPartner())]);
  issuer.script = () => {
    const access_token = `token-${issuer.requests.length}`;
    partner.authorization = `Bearer ${access_token}`;
    return { status: 200, body: JSON.stringify({ access_token, token_type: 'bearer', expires_in }) };
  };
  const auth = {
    type: 'oauth2',
    tokenUrl: `${issuer.url}/token`,
    clientId: 'my id',
    clientSecret: 's+cret',
    scope: 'a b',
    ...overrides,
  };
  return { partner, issuer, session: await driver.connect({ url: partner.url, auth }) };
}

test.each([
  [{ type: 'basic', username: 'edi', password: '密 码' }, `Basic ${Buffer.from('edi:密 码').toString('base64')}`],
  [{ type: 'bearer', token: ' Bearer abc.def\r\n' }, 'Bearer abc.def'],
  [{ type: 'none' }, undefined],
])('%o sends its Authorization header', async (auth, authorization) => {
  const partner = await forTest(startHttpPartner());
  await (await driver.connect({ url: partner.url, auth })).send(smallFile('a'));
  expect(partner.requests[0].headers.authorization).toBe(authorization);
});

test('one token request serves every file in flight', async () => {
  const { partner, issuer, session } = await withOAuth();
  await Promise.all(sendMany(session, 40));
  expect(partner.delivered).toHaveLength(40);
  expect(issuer.requests.map(({ headers, body }) => [headers.authorization, `${body}`])).toEqual([
    [`Basic ${btoa('my+id:s%2Bcret')}`, 'grant_type=client_credentials&scope=a+b'],
  ]);
});

test('the client’s credentials can go in the body', async () => {
  const { issuer, session } = await withOAuth({ credentialsIn: 'body', scope: '' });
  await session.send(smallFile('a'));
  expect(issuer.requests.map(({ headers, body }) => [headers.authorization, `${body}`])).toEqual([
    [undefined, 'grant_type=client_credentials&client_id=my+id&client_secret=s%2Bcret'],
  ]);
});

test('a token is renewed when its time is up', async () => {
  const { partner, issuer, session } = await withOAuth({}, 0.000001);
  await session.send(smallFile('a'));
  await session.send(smallFile('b'));
  expect([issuer.requests.length, partner.requests.length]).toEqual([2, 2]);
});

test('a token that the partner revokes is renewed once, and fails no file', async () => {
  const { partner, issuer, session } = await withOAuth();
  await session.send(smallFile('first'));
  partner.authorization = 'revoked';
  await Promise.all(sendMany(session, 16));
  expect(issuer.requests).toHaveLength(2);
});

test('a new token that the partner refuses is a refused login, and is not shown', async () => {
  const { partner, issuer, session } = await withOAuth();
  partner.script = ({ headers }) => ({ status: 401, body: `Bad ${headers.authorization}` });
  expect((await failureOf(session.send(smallFile('a')))).cause).toMatchObject({
    code: 'login',
    detail: 'Bad Bearer ***',
  });
  expect(issuer.requests).toHaveLength(1);
});

test.each([
  [{ status: 400, body: '{"error":"invalid_client","got":"s+cret"}' }, 'login'],
  [{ status: 401 }, 'login'],
  [{ status: 500 }, 'http-status'],
  [{ status: 200, body: '<html>' }, 'protocol'],
  ['reset', 'connection-lost'],
])('a token server that answers %o is asked once, and no file is offered', async (answer, code) => {
  const { partner, issuer, session } = await withOAuth();
  issuer.script = () => answer;
  for (const error of await Promise.all(sendMany(session, 10).map(failureOf))) {
    expect(error).toMatchObject({ cause: { code }, isConnectionFault: true, mayHaveLanded: false });
    expect(error.message).not.toContain('s+cret');
  }
  expect([issuer.requests.length, partner.requests.length]).toEqual([1, 0]);
});

test('Test connection and the probe move no file in either direction, and only the test logs in', async () => {
  const partner = await forTest(startHttpPartner());
  partner.authorization = 'Bearer right';
  const settings = {
    url: `${partner.url}/in?key=k`,
    receiveUrl: `${partner.url}/out`,
    auth: { type: 'bearer', token: 'right' },
  };
  expect(await driver.test(settings)).toEqual({ stages: ['name', 'connect', 'login'] });
  await driver.probe(settings);
  expect(partner.requests.map(({ method, path, headers }) => [method, path, headers.authorization])).toEqual([
    ['HEAD', '/in?key=k', 'Bearer right'],
    ['HEAD', '/in?key=k', undefined],
    ['OPTIONS', '/out', 'Bearer right'],
    ['OPTIONS', '/out', undefined],
    ['OPTIONS', '/in', undefined],
  ]);
});

test.each([
  [405, undefined, true],
  [401, 'login', true],
  [301, 'http-status', true],
  [502, 'http-status', false],
])('status %i gives Test connection the cause %s, and the probe passes: %s', async (status, code, passes) => {
  const partner = await forTest(startHttpPartner());
  partner.script = () => ({ status });
  expect((await driver.test({ url: partner.url })).cause?.code).toBe(code);
  expect(
    await driver.probe({ url: partner.url }).then(
      () => true,
      () => false,
    ),
  ).toBe(passes);
});
