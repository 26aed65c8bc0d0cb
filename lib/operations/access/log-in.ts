import { findUser, updateUser } from '@/db/access/users';
import { isRightGuess } from '@/lib/auth/guess-limit';
import { endSession, startSession } from '@/lib/auth/sessions';
import { Problem } from '@/lib/model/problem';
import type { Handler } from '../context';
import { isUnchanged } from './users';

// Not `unauthenticated`, which tells a page that its session has ended.
const loginFailed = (): Problem => new Problem('invalid', 'login-failed');

export const logIn: Handler<'logIn'> = async ({ store, address }, { email, password }) => {
  const user = await findUser(store.read, 'email', email);
  const isRight = await isRightGuess(store, { email, user, password, address });
  if (!isRight || !user) throw loginFailed();
  return store.write(async (tx) => {
    if (!(await isUnchanged(tx, user))) throw loginFailed();
    await updateUser(tx, user.id, { lastLoginAddress: address ?? null });
    return startSession(tx, user.id);
  });
};

export const logOut: Handler<'logOut'> = async ({ store }, { secret }) => {
  await store.write((tx) => endSession(tx, secret));
  return {};
};
