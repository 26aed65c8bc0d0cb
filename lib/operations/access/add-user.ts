import { hashPassword } from '@/lib/auth/passwords';
import type { Handler } from '../context';
import { createUser, userView } from './users';

export const addUser: Handler<'addUser'> = async ({ store, by }, { email, role, password }) => {
  const passwordHash = await hashPassword(password);
  return userView(await store.write((tx) => createUser(tx, by, { email, role, passwordHash })));
};
