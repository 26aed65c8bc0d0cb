import { countFailedLogin } from '@/db/access/failed-logins';
import { deleteSessionsOf } from '@/db/access/sessions';
import { countAdmins, findUser, type User, updateUser } from '@/db/access/users';
import { appendAudit } from '@/db/records/append';
import type { Tx } from '@/db/store/connection';
import type { Store } from '@/db/store/store';
import { openCookie, sealCookie } from '@/lib/auth/sealed-cookies';
import { startSession } from '@/lib/auth/sessions';
import { type Claims, claimValues, emailOf } from '@/lib/auth/sso/claims';
import type { Checks } from '@/lib/auth/sso/provider';
import { identityAt, readSsoSettings, type SsoSettings } from '@/lib/auth/sso/settings';
import { automationAgent } from '@/lib/model/actor';
import { type SsoFailure, ssoPaths } from '@/lib/model/contract/single-sign-on';
import { Problem } from '@/lib/model/problem';
import type { Handler } from '../context';
import { setGrant } from './set-user-role';
import { createUser } from './users';

type Attempt = Checks & { next: string; expiresAt: number };
type Refusal = { reason: SsoFailure; email?: string; detail?: string };

const attemptMs = 15 * 60_000;
/** The provider is asked only at a login, so this is how long someone whom it has removed can stay. */
const sessionMs = 12 * 3_600_000;

const loadProvider = () => import('@/lib/auth/sso/provider');
const problemOf = (reason: SsoFailure): Problem => new Problem('invalid', `sso-${reason}`);

async function refuse(store: Store, { reason, email = '', detail = '' }: Refusal): Promise<never> {
  await store.write((tx) => countFailedLogin(tx, `sso-refused-${reason}`, { email }, { detail: detail || '–' }));
  throw problemOf(reason);
}

export const getLoginMethods: Handler<'getLoginMethods'> = async ({ store }) => {
  const settings = await readSsoSettings(store.read, store.vault);
  return {
    allowsPasswords: settings?.allowsPasswords ?? true,
    ssoUrl: settings && settings.consoleUrl + ssoPaths.start,
  };
};

export const startSingleSignOn: Handler<'startSingleSignOn'> = async ({ store }, { next }) => {
  const settings = await readSsoSettings(store.read, store.vault);
  if (!settings) throw problemOf('expired');
  const { beginLogin, failureDetail } = await loadProvider();
  const { url, checks } = await beginLogin(settings).catch((error) =>
    refuse(store, { reason: 'provider', detail: failureDetail(error) }),
  );
  const attempt: Attempt = { ...checks, next, expiresAt: store.clock.now() + attemptMs };
  return { url, attempt: sealCookie(store.vault, 'single-sign-on', attempt) };
};

/** Finds or adds the user, and gives them the role that the claims say. */
async function admit(tx: Tx, settings: SsoSettings, claims: Claims & { sub: string }): Promise<User | Refusal> {
  const ssoIdentity = identityAt(settings.issuer, claims.sub);
  const known = await findUser(tx, 'ssoIdentity', ssoIdentity);
  const address = emailOf(claims);
  const email = address?.email ?? known?.email;
  if (!email) return { reason: 'no-email', detail: claims.sub };

  const values = claimValues(claims, settings.roleClaim);
  const rule = settings.rules.find(({ value }) => values.includes(value));
  if (!rule) {
    if (known) await deleteSessionsOf(tx, known.id);
    return { reason: 'no-role', email, detail: values.join(', ').slice(0, 500) };
  }
  const grant = { role: rule.role, scope: rule.scope };

  const namesake = await findUser(tx, 'email', email);
  if (!known && namesake) {
    // Some providers let people type any address. An admin could take the account anyway.
    const mayClaim = address?.isConfirmed || rule.role === 'admin';
    if (!mayClaim || namesake.ssoIdentity?.startsWith(identityAt(settings.issuer)))
      return { reason: 'email-taken', email };
  }
  const user = known ?? namesake ?? (await createUser(tx, automationAgent, { email, ...grant, passwordHash: '' }));
  if (user.role === 'admin' && rule.role !== 'admin' && (await countAdmins(tx)) === 1)
    return { reason: 'last-admin', email };
  await setGrant(tx, automationAgent, user, grant);
  const current = { ssoIdentity, email: namesake ? user.email : email };
  await updateUser(tx, user.id, current);
  return { ...user, ...current };
}

export const finishSingleSignOn: Handler<'finishSingleSignOn'> = async ({ store, address }, input) => {
  const settings = await readSsoSettings(store.read, store.vault);
  const attempt = openCookie<Attempt>(store.vault, 'single-sign-on', input.attempt);
  const answer = new URLSearchParams(input.query);
  if (!settings || !attempt || attempt.expiresAt <= store.clock.now() || answer.get('state') !== attempt.state)
    throw problemOf('expired');

  const { claimsOf, failureDetail } = await loadProvider();
  const claims = await claimsOf(settings, input.query, attempt).catch((error) =>
    refuse(store, {
      reason: answer.get('error') === 'access_denied' ? 'denied' : 'provider',
      detail: failureDetail(error),
    }),
  );
  const outcome = await store.write(async (tx) => {
    const user = await admit(tx, settings, claims);
    if ('reason' in user) return user;
    await appendAudit(tx, { kind: 'user', name: user.email }, 'logged-in-by-sso', null, { address: address || '–' });
    return startSession(tx, user.id, sessionMs);
  });
  return 'reason' in outcome ? refuse(store, outcome) : { ...outcome, next: attempt.next };
};
