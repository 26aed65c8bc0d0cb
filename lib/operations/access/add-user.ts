import { hashPassword } from '@/lib/auth/passwords';
import type { Handler } from '../context';
import { checkedGrant } from './grant';
import { createUser, userView } from './users';

export const addUser: Handler<'addUser'> = async ({ store, by }, { email, password, ...wanted }) => {
  const grant = await checkedGrant(store.read, wanted);
  const passwordHash = await hashPassword(password);
  return userView(await store.write((tx) => createUser(tx, by, { email, ...grant, passwordHash })));
};
