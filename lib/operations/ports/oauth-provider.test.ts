import { expect, onTestFinished, test } from 'vitest';
import { HttpPartner } from '@/e2e/servers/http-partner';
import { openIdClient, startOpenIdProvider } from '@/e2e/servers/openid-provider';
import { operationKit } from '@/e2e/support/operation-kit';

/** An HTTP port whose partner takes only the tokens that a real provider has issued. */
async function withPort(auth, client = {}) {
  const provider = await startOpenIdProvider({ client });
  const partner = await new HttpPartner().start();
  onTestFinished(provider.close);
  onTestFinished(() => partner.stop());
  const grantOf = ({ headers }) => provider.findToken(headers.authorization?.replace('Bearer ', ''));
  partner.script = async (request) => ((await grantOf(request))?.scope === 'files' ? undefined : { status: 401 });
  const kit = await operationKit({ engine: true });
  const login = { type: 'oauth2', tokenUrl: `${provider.issuer}/token`, ...openIdClient, scope: 'files', ...auth };
  const settings = { url: `${partner.url}/in`, auth: login };
  await kit.call('createPort', { id: 'web', type: 'http', settings, automation: { send: 'off' } });
  async function send(name) {
    await kit.queue('web', name);
    return kit.call('sendFiles', { portId: 'web' });
  }
  return { ...kit, partner, grantOf, send };
}

test.each([
  ['header', 'client_secret_basic'],
  ['body', 'client_secret_post'],
])('client credentials in the %s get a token, and a new one when it is revoked', async (credentialsIn, method) => {
  const { call, partner, grantOf, send } = await withPort({ credentialsIn }, { token_endpoint_auth_method: method });
  expect(await call('testPort', { id: 'web' })).toMatchObject({ ok: true });
  expect(await send('a.edi')).toMatchObject({ succeeded: 1 });
  await (await grantOf(partner.delivered[0])).destroy();
  expect(await send('b.edi')).toMatchObject({ succeeded: 1 });
  expect(partner.delivered.map(({ name }) => name)).toEqual(['a.edi', 'b.edi']);
});

test('a wrong secret is a refused login, in the provider’s words, and no file is offered', async () => {
  const { partner, send } = await withPort({ clientSecret: 'mistyped' });
  expect((await send('a.edi')).cause).toMatchObject({
    code: 'login',
    detail: expect.stringContaining('invalid_client'),
  });
  expect(partner.requests).toEqual([]);
});
