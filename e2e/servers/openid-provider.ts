import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import Provider from 'oidc-provider';

/** The secret has the characters that a Basic header must encode. */
export const openIdClient = { clientId: 'breakwater', clientSecret: 'a+b/c=d:e f%~' };

const loginPage = `<!doctype html><title>Provider</title><form method="post">
<label>Account <input name="account"></label><button>Sign in</button><button name="cancel" value="1">Cancel</button></form>`;

/**
 * A certified OpenID provider on loopback, which also grants client credentials. `accounts` holds each subject's
 * claims, and may be changed. Its login page asks only for the subject.
 */
export async function startOpenIdProvider({ redirectUri = 'http://127.0.0.1/', accounts = {}, client = {} } = {}) {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const lifetimes = ['AccessToken', 'ClientCredentials', 'Grant', 'IdToken', 'Interaction', 'Session'];
  const provider = new Provider(issuer, {
    clients: [
      {
        client_id: openIdClient.clientId,
        client_secret: openIdClient.clientSecret,
        redirect_uris: [redirectUri],
        grant_types: ['authorization_code', 'client_credentials'],
        ...client,
      },
    ],
    jwks: { keys: [privateKey.export({ format: 'jwk' })] },
    cookies: { keys: ['test'] },
    scopes: ['openid', 'files'],
    claims: { email: ['email', 'email_verified'], profile: ['groups', 'realm_access', 'preferred_username'] },
    features: { devInteractions: { enabled: false }, clientCredentials: { enabled: true } },
    ttl: Object.fromEntries(lifetimes.map((name) => [name, 600])),
    findAccount: (_, sub) => accounts[sub] && { accountId: sub, claims: () => ({ ...accounts[sub], sub }) },
  });

  async function interact(request, response) {
    if (request.method === 'GET') return response.writeHead(200, { 'content-type': 'text/html' }).end(loginPage);
    const form = new URLSearchParams(await text(request));
    if (form.has('cancel')) return provider.interactionFinished(request, response, { error: 'access_denied' });
    const { params } = await provider.interactionDetails(request, response);
    const accountId = form.get('account');
    const grant = new provider.Grant({ accountId, clientId: params.client_id });
    grant.addOIDCScope(params.scope);
    const consent = { grantId: await grant.save() };
    return provider.interactionFinished(request, response, { login: { accountId }, consent });
  }

  const answer = provider.callback();
  server.on('request', (request, response) =>
    (request.url.startsWith('/interaction/') ? interact : answer)(request, response),
  );

  return {
    issuer,
    accounts,
    /** The grant behind a token of the client's own, if the token is good. */
    findToken: (token) => provider.ClientCredentials.find(token),
    /** Goes through the login as a fresh browser would. Answers with the URL that the browser is sent back to. */
    async signIn(url, form) {
      const cookies = new Map();
      while (url.startsWith(issuer)) {
        const post = url.includes('/interaction/') && { method: 'POST', body: new URLSearchParams(form) };
        const headers = { cookie: [...cookies.values()].join('; ') };
        const response = await fetch(url, { redirect: 'manual', headers, ...post });
        for (const cookie of response.headers.getSetCookie()) cookies.set(cookie.split('=')[0], cookie.split(';')[0]);
        if (!response.headers.has('location')) throw new Error(await response.text());
        url = new URL(response.headers.get('location'), url).href;
      }
      return url;
    },
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
