import * as oidc from 'openid-client';
import { ssoPaths } from '@/lib/model/contract/single-sign-on';
import { type Claims, claimValues } from './claims';
import type { SsoSettings } from './settings';

type Client = Pick<SsoSettings, 'issuer' | 'clientId' | 'clientSecret'>;

/** What ties the provider's answer to the browser that began the login. */
export type Checks = { state: string; nonce: string; verifier: string };

const timeoutSeconds = 10;
const cachedMs = 600_000;

/** Every provider should take the secret in a Basic header, and a few say that they do not. */
function secretAuth(secret: string): oidc.ClientAuth {
  return (server, ...request) => {
    const takesBasic = server.token_endpoint_auth_methods_supported?.includes('client_secret_basic') ?? true;
    return (takesBasic ? oidc.ClientSecretBasic : oidc.ClientSecretPost)(secret)(server, ...request);
  };
}

/** Plain HTTP is let through here, and kept to loopback when the settings are saved. */
function discover({ issuer, clientId, clientSecret }: Client): Promise<oidc.Configuration> {
  const url = new URL(issuer);
  const execute = url.protocol === 'http:' ? [oidc.allowInsecureRequests] : [];
  return oidc.discovery(url, clientId, undefined, secretAuth(clientSecret), { execute, timeout: timeoutSeconds });
}

/** The issuer as the provider spells it. Its document is read first, so that a final slash may be given or left out. */
export async function discoverIssuer(client: Client): Promise<string> {
  const document = `${client.issuer.replace(/\/$/, '')}/.well-known/openid-configuration`;
  const { issuer } = (await discover({ ...client, issuer: document })).serverMetadata();
  if (issuer.replace(/\/$/, '') !== client.issuer.replace(/\/$/, '')) throw new Error(`issuer: ${issuer}`);
  return issuer;
}

let cached: { key: string; at: number; configuration: Promise<oidc.Configuration> } | undefined;

/** Cached, so that nobody can make us call the provider again and again. */
function configurationOf({ issuer, clientId, clientSecret }: Client): Promise<oidc.Configuration> {
  const key = JSON.stringify([issuer, clientId, clientSecret]);
  if (cached?.key !== key || performance.now() - cached.at > cachedMs) {
    cached = { key, at: performance.now(), configuration: discover({ issuer, clientId, clientSecret }) };
    cached.configuration.catch(() => {
      cached = undefined;
    });
  }
  return cached.configuration;
}

export async function beginLogin(settings: SsoSettings): Promise<{ url: string; checks: Checks }> {
  const checks = { state: oidc.randomState(), nonce: oidc.randomNonce(), verifier: oidc.randomPKCECodeVerifier() };
  const url = oidc.buildAuthorizationUrl(await configurationOf(settings), {
    redirect_uri: settings.consoleUrl + ssoPaths.callback,
    scope: settings.scopes,
    state: checks.state,
    nonce: checks.nonce,
    code_challenge: await oidc.calculatePKCECodeChallenge(checks.verifier),
    code_challenge_method: 'S256',
  });
  return { url: url.href, checks };
}

/** Exchanges the code for the user's claims. Those that the ID token lacks are asked of the user info endpoint. */
export async function claimsOf(
  settings: SsoSettings,
  query: string,
  checks: Checks,
): Promise<Claims & { sub: string }> {
  const configuration = await configurationOf(settings);
  const callback = new URL(`${settings.consoleUrl}${ssoPaths.callback}?${query}`);
  const tokens = await oidc.authorizationCodeGrant(configuration, callback, {
    expectedState: checks.state,
    expectedNonce: checks.nonce,
    pkceCodeVerifier: checks.verifier,
  });
  const claims = tokens.claims() as oidc.IDToken;
  const isWhole = claims.email && claimValues(claims, settings.roleClaim).length > 0;
  if (isWhole || !configuration.serverMetadata().userinfo_endpoint) return claims;
  return { ...(await oidc.fetchUserInfo(configuration, tokens.access_token, claims.sub)), ...claims };
}

type ProviderError = Error & Partial<oidc.ResponseBodyError> & { cause?: unknown };

/** The provider's or the network's own words, for an admin. */
export function failureDetail(thrown: unknown): string {
  const { message, error, error_description, cause } = thrown as ProviderError;
  const challenge = Array.isArray(cause) ? cause[0]?.parameters : undefined;
  const reason = cause instanceof Response ? `HTTP ${cause.status}` : (cause as Error | undefined)?.message;
  const parts = [error ?? challenge?.error ?? message, error_description ?? challenge?.error_description ?? reason];
  return parts.filter(Boolean).join(': ').slice(0, 300);
}
