import { cookieAfterLogin } from '@/lib/auth/known-browsers';
import { hashPassword } from '@/lib/auth/passwords';
import { startSession } from '@/lib/auth/sessions';
import { isSetupCode, needsFirstAdmin } from '@/lib/auth/setup-code';
import { Problem } from '@/lib/model/problem';
import type { Handler } from '../context';
import { createUser } from './users';

export const getSetupState: Handler<'getSetupState'> = async ({ store }) => ({
  needsFirstAdmin: await needsFirstAdmin(store.read),
});

/** The last admin can never be removed, so the link works once. */
export const createFirstAdmin: Handler<'createFirstAdmin'> = async ({ store }, { code, email, password }) => {
  if (!(await isSetupCode(store, code))) throw new Problem('forbidden', 'setup-code-wrong');
  const passwordHash = await hashPassword(password);
  return store.write(async (tx) => {
    if (!(await needsFirstAdmin(tx))) throw new Problem('conflict', 'setup-done');
    const admin = await createUser(
      tx,
      { kind: 'user', name: email },
      { email, role: 'admin', scope: null, passwordHash },
    );
    return { ...(await startSession(tx, admin.id)), browser: cookieAfterLogin(store.vault, undefined, admin.id) };
  });
};
