import { expect, onTestFinished, test } from 'vitest';
import { openIdClient, startOpenIdProvider } from '@/e2e/servers/openid-provider';
import { operationKit } from '@/e2e/support/operation-kit';
import { actorOfSession } from '@/lib/auth/sessions';

const consoleUrl = 'https://console.example.com';
const login = { email: 'root@example.com', password: 'correct horse' };
const person = (name, groups, more = {}) => ({ email: `${name}@example.com`, email_verified: true, groups, ...more });
const rules = [
  { value: 'it', role: 'admin' },
  { value: 'logistics', role: 'operator', partners: ['Acme'] },
];

async function withProvider(accounts, settings = {}) {
  const provider = await startOpenIdProvider({ redirectUri: `${consoleUrl}/api/sso/callback`, accounts });
  onTestFinished(provider.close);
  const kit = await operationKit();
  const { call, store } = kit;
  await call('addUser', { ...login, role: 'admin' });
  await call('saveSingleSignOn', { consoleUrl, issuer: provider.issuer, ...openIdClient, rules, ...settings });
  async function begin(form) {
    const { url, attempt } = await call('startSingleSignOn', { next: '/ports' }, null);
    return { attempt, query: new URL(await provider.signIn(url, form)).search.slice(1) };
  }
  const finish = (input) =>
    call('finishSingleSignOn', input, null).then(
      ({ secret, next }) => ({ next, actor: () => actorOfSession(store, secret) }),
      ({ code }) => code,
    );
  const signIn = async (account) => finish(await begin({ account }));
  const audit = async () => (await call('listAuditLog')).items.map(({ message }) => message);
  return { ...kit, provider, begin, finish, signIn, audit };
}

test('the first rule that fits gives the role and scope, anew at each login, and nobody else gets in', async () => {
  const accounts = { ann: person('Ann', ['staff', 'logistics']), bob: person('bob', ['staff', 'IT']) };
  const { signIn, call, audit, clock } = await withProvider(accounts);
  const first = await signIn('ann');
  expect(first.next).toBe('/ports');
  expect(await first.actor()).toMatchObject({
    name: 'ann@example.com',
    role: 'operator',
    scope: { partners: ['Acme'] },
  });
  expect(await signIn('bob')).toBe('sso-no-role');
  expect((await audit())[0]).toContain('bob@example.com: no rule fits the claim’s values (staff, IT)');
  expect((await call('listUsers')).items).toHaveLength(2);
  await expect(call('logIn', { email: 'ann@example.com', password: ' ' }, null)).rejects.toMatchObject({
    code: 'login-failed',
  });

  accounts.ann = person('ann.lee', ['logistics', 'it']);
  await signIn('ann');
  expect(await first.actor()).toMatchObject({ name: 'ann.lee@example.com', role: 'admin' });
  expect(await first.actor()).not.toHaveProperty('scope');
  accounts.ann.groups = [];
  expect(await signIn('ann')).toBe('sso-no-role');
  expect(await first.actor()).toBeNull();

  accounts.ann.groups = 'it';
  const later = await signIn('ann');
  expect(await later.actor()).toMatchObject({ role: 'admin' });
  await clock.advance(12 * 3_600_000);
  expect(await later.actor()).toBeNull();
});

test('a nested claim gives the role, and a username stands in for the address', async () => {
  const ann = { preferred_username: 'ann@example.com', realm_access: { roles: ['it'] } };
  const { signIn } = await withProvider({ ann }, { roleClaim: 'realm_access.roles' });
  expect(await (await signIn('ann')).actor()).toMatchObject({ name: 'ann@example.com', role: 'admin' });
});

test('an answer counts once, in time, and only in the browser that asked', async () => {
  const { begin, finish, clock } = await withProvider({ ann: person('ann', ['it']) });
  const [one, other] = [await begin({ account: 'ann' }), await begin({ account: 'ann' })];
  for (const attempt of [other.attempt, '', 'garbage']) expect(await finish({ ...one, attempt })).toBe('sso-expired');
  expect(await finish(one)).toHaveProperty('next');
  expect(await finish(one)).toBe('sso-provider');
  expect(await finish(await begin({ cancel: '1' }))).toBe('sso-denied');
  await clock.advance(15 * 60_000);
  expect(await finish(other)).toBe('sso-expired');
});

test('an account here is taken over only by its confirmed address, and the last admin keeps the role', async () => {
  const accounts = {
    unconfirmed: person('root', ['it'], { email_verified: false }),
    unstated: person('root', ['logistics'], { email_verified: undefined }),
    root: person('root', ['logistics']),
    second: person('root', ['it']),
  };
  const { signIn, call } = await withProvider(accounts);
  expect(await signIn('unconfirmed')).toBe('sso-no-email');
  expect(await signIn('unstated')).toBe('sso-email-taken');
  expect(await signIn('root')).toBe('sso-last-admin');
  accounts.root.groups = ['it'];
  await signIn('root');
  expect((await call('listUsers')).items).toMatchObject([{ role: 'admin', usesSingleSignOn: true }]);
  expect(await signIn('second')).toBe('sso-email-taken');
});

test('passwords go off only once an admin has come this way, and come back while the provider is down', async () => {
  const { call, refusal, signIn, store, provider } = await withProvider({ ann: person('ann', ['it']) });
  const { secret } = await call('logIn', login, null);
  expect((await refusal('saveSingleSignOn', { allowsPasswords: false })).fields).toHaveProperty('allowsPasswords');
  const ann = await signIn('ann');
  await call('saveSingleSignOn', { allowsPasswords: false });
  expect((await refusal('logIn', login, null)).code).toBe('passwords-off');
  expect([await actorOfSession(store, secret), (await ann.actor()).role]).toEqual([null, 'admin']);
  expect((await refusal('saveSingleSignOn', { rules: rules.slice(1) })).fields).toHaveProperty('allowsPasswords');

  provider.close();
  await call('saveSingleSignOn', { allowsPasswords: true });
  expect(await call('logIn', login, null)).toHaveProperty('secret');
  await call('removeSingleSignOn');
  expect([await ann.actor(), (await call('getLoginMethods', {}, null)).ssoUrl]).toEqual([null, null]);
});

test('settings are taken as they are pasted, faults are named, and the secret is never shown', async () => {
  const { call, refusal, provider, signIn, audit } = await withProvider({ ann: person('ann', ['it']) });
  const { issuer } = provider;
  for (const pasted of [` ${issuer}/ `, `${issuer}/.well-known/openid-configuration`]) {
    const { settings } = await call('saveSingleSignOn', {
      issuer: pasted,
      consoleUrl: 'console.example.com/settings/sso',
    });
    expect(settings).toMatchObject({ issuer, consoleUrl });
  }
  const problem = async (input) => Object.values((await refusal('saveSingleSignOn', input)).fields)[0];
  expect(await problem({ issuer: `${issuer}/other` })).toMatch(/No OpenID Connect provider.*404/);
  expect(await problem({ issuer: 'http://login.invalid' })).toMatch(/HTTPS/);
  expect(await problem({ rules: [rules[0], rules[0]] })).toMatch(/earlier rule/);
  const second = await startOpenIdProvider();
  onTestFinished(second.close);
  expect((await refusal('saveSingleSignOn', { issuer: second.issuer })).fields).toHaveProperty('clientSecret');

  await call('saveSingleSignOn', { clientSecret: 'mistyped' });
  expect([await signIn('ann'), await signIn('ann')]).toEqual(['sso-provider', 'sso-provider']);
  const messages = await audit();
  expect(messages.slice(0, 2)).toEqual([
    expect.stringMatching(/2 times.*invalid_client/),
    'Saved single sign-on, and changed Client secret.',
  ]);
  const shown = JSON.stringify([messages, await call('getSingleSignOn')]);
  for (const secret of ['mistyped', openIdClient.clientSecret]) expect(shown).not.toContain(secret);
});
