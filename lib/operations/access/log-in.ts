import { countFailedLogin } from '@/db/access/failed-logins';
import { findUser, updateUser } from '@/db/access/users';
import { appendAudit } from '@/db/records/append';
import { isRightGuess } from '@/lib/auth/guess-limit';
import { cookieAfterLogin, knownBrowserOf } from '@/lib/auth/known-browsers';
import { endSession, startSession } from '@/lib/auth/sessions';
import { readSsoSettings } from '@/lib/auth/sso/settings';
import { Problem, type Values } from '@/lib/model/problem';
import type { Handler } from '../context';
import { isUnchanged } from './users';

// Not `unauthenticated`, which tells a page that its session has ended.
const loginFailed = (): Problem => new Problem('invalid', 'login-failed');

export const logIn: Handler<'logIn'> = async ({ store, address }, { email, password, browser: cookie }) => {
  if ((await readSsoSettings(store.read, store.vault))?.allowsPasswords === false)
    throw new Problem('invalid', 'passwords-off');
  const user = await findUser(store.read, 'email', email);
  const browser = user && knownBrowserOf(store.vault, cookie, user.id);
  const from = { address: address || '–' };
  if (!(await isRightGuess(store, { email, user, password, address, browser })) || !user) {
    // What was typed for an unknown user is not kept: it may be anything, a password too.
    const [action, key] = user ? ['login-failed', { email }] : ['login-failed-unknown', {}];
    await store.write((tx) => countFailedLogin(tx, action, key as Values, from));
    throw loginFailed();
  }

  return store.write(async (tx) => {
    if (!(await isUnchanged(tx, user))) throw loginFailed();
    await updateUser(tx, user.id, { lastLoginAddress: address ?? null });
    await appendAudit(tx, { kind: 'user', name: email }, 'logged-in', null, from);
    return { ...(await startSession(tx, user.id)), browser: cookieAfterLogin(store.vault, cookie, user.id) };
  });
};

export const logOut: Handler<'logOut'> = async ({ store }, { secret }) => {
  await store.write((tx) => endSession(tx, secret));
  return {};
};
