import { deleteSessionsOf } from '@/db/access/sessions';
import { allUsers } from '@/db/access/users';
import { appendAudit } from '@/db/records/append';
import type { Db, Tx } from '@/db/store/connection';
import { identityAt, readSsoSettings, type SsoRule, type SsoSettings, writeSsoSettings } from '@/lib/auth/sso/settings';
import type { Actor } from '@/lib/model/actor';
import type { ParsedInputOf } from '@/lib/model/contract';
import { type SsoView, ssoDefaults } from '@/lib/model/contract/single-sign-on';
import { parseWebAddress, withScheme } from '@/lib/model/port-types/web-address';
import { Problem } from '@/lib/model/problem';
import { changeDetails, changesOfFields } from '../activity/change-details';
import type { Handler } from '../context';
import { invalidInput, refuseIfAny } from '../validation';
import { checkedGrant, grantView } from './grant';

type Typed = ParsedInputOf<'saveSingleSignOn'>;

function ssoView({ clientSecret: _, rules, ...settings }: SsoSettings): SsoView {
  return { ...settings, rules: rules.map((rule) => ({ value: rule.value, ...grantView(rule) })) };
}

function webUrl(field: string, typed: string): URL {
  const url = parseWebAddress(withScheme(typed));
  if (!url || url.username) throw invalidInput({ [field]: { code: 'sso-url' } });
  return url;
}

/** Asks the provider, and answers with the issuer as it spells it. */
async function checkedIssuer(settings: SsoSettings): Promise<string> {
  const url = webUrl('issuer', settings.issuer.replace(/\/\.well-known\/openid-configuration\/?$/, ''));
  if (url.protocol === 'http:' && !/^(localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname))
    throw invalidInput({ issuer: { code: 'sso-needs-https' } });
  const { discoverIssuer, failureDetail } = await import('@/lib/auth/sso/provider');
  return discoverIssuer({ ...settings, issuer: url.href }).catch((error) => {
    throw invalidInput({ issuer: { code: 'sso-discovery', values: { detail: failureDetail(error) } } });
  });
}

async function checkedRules(db: Db, typed: NonNullable<Typed['rules']>, saved: SsoRule[]): Promise<SsoRule[]> {
  const earlier = { ports: saved.flatMap(({ scope }) => scope?.ports ?? []), partners: [] };
  const rules: SsoRule[] = [];
  for (const [index, { value, ...wanted }] of typed.entries()) {
    if (rules.some((rule) => rule.value === value))
      throw invalidInput({ [`rules.${index}.value`]: { code: 'sso-value-repeated' } });
    rules.push({ value, ...(await checkedGrant(db, wanted, earlier, `rules.${index}.`)) });
  }
  return rules;
}

async function checkedSettings(db: Db, { rules, ...typed }: Typed, saved: SsoSettings | null): Promise<SsoSettings> {
  const given = Object.entries(typed).filter(
    ([name, value]) => value !== undefined && (value !== '' || name === 'scopes'),
  );
  const settings = { ...ssoDefaults, ...saved, ...Object.fromEntries(given) } as SsoSettings;
  if (rules) settings.rules = await checkedRules(db, rules, saved?.rules ?? []);
  const lacking = (['consoleUrl', 'issuer', 'clientId', 'clientSecret', 'rules'] as const).filter(
    (name) => !settings[name],
  );
  refuseIfAny(Object.fromEntries(lacking.map((name) => [name, { code: 'required' }])));

  settings.consoleUrl = webUrl('consoleUrl', settings.consoleUrl).origin;
  settings.scopes = [...new Set(['openid', ...settings.scopes.split(/[\s,]+/).filter(Boolean)])].join(' ');
  // Only a new provider is asked, so that passwords can be switched on while the old one is down.
  if (settings.issuer !== saved?.issuer) settings.issuer = await checkedIssuer(settings);
  if (settings.issuer !== saved?.issuer && !typed.clientSecret)
    throw invalidInput({ clientSecret: { code: 'required' } });
  return settings;
}

/** Refuses unless an admin can still get in. Those who came by password alone are logged out, but for the caller. */
async function closeToPasswords(tx: Tx, actor: Actor, { issuer, rules }: SsoSettings): Promise<void> {
  const users = await allUsers(tx);
  const linked = new Set(users.filter(({ ssoIdentity }) => ssoIdentity?.startsWith(identityAt(issuer))));
  if (![[...linked], rules].every((list) => list.some(({ role }) => role === 'admin')))
    throw invalidInput({ allowsPasswords: { code: 'sso-no-admin' } });
  for (const user of users) if (!linked.has(user) && user.id !== actor.id) await deleteSessionsOf(tx, user.id);
}

export const getSingleSignOn: Handler<'getSingleSignOn'> = async ({ store }) => {
  const settings = await readSsoSettings(store.read, store.vault);
  return { settings: settings && ssoView(settings) };
};

export const saveSingleSignOn: Handler<'saveSingleSignOn'> = async ({ store, actor, by }, typed) => {
  const saved = await readSsoSettings(store.read, store.vault);
  const settings = await checkedSettings(store.read, typed, saved);
  const changes = changesOfFields(saved ?? {}, settings, ['clientSecret']);
  await store.write(async (tx) => {
    if (!settings.allowsPasswords) await closeToPasswords(tx, actor, settings);
    await writeSsoSettings(tx, store.vault, settings);
    if (changes.length > 0) await appendAudit(tx, by, 'sso-saved', null, changeDetails(changes));
  });
  return { settings: ssoView(settings) };
};

export const removeSingleSignOn: Handler<'removeSingleSignOn'> = ({ store, by }) =>
  store.write(async (tx) => {
    if (!(await readSsoSettings(tx, store.vault))) return {};
    const users = await allUsers(tx);
    if (!users.some(({ role, passwordHash }) => role === 'admin' && passwordHash))
      throw new Problem('conflict', 'sso-no-password-admin');
    for (const { id, passwordHash } of users) if (!passwordHash) await deleteSessionsOf(tx, id);
    await writeSsoSettings(tx, store.vault, null);
    await appendAudit(tx, by, 'sso-removed', null);
    return {};
  });
