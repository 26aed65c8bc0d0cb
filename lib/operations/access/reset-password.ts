import { updateUser } from '@/db/access/users';
import { appendAudit } from '@/db/records/append';
import { hashPassword } from '@/lib/auth/passwords';
import type { Handler } from '../context';
import { requireUser } from './users';

export const resetPassword: Handler<'resetPassword'> = async ({ store, by }, { email, password }) => {
  const passwordHash = await hashPassword(password);
  await store.write(async (tx) => {
    const user = await requireUser(tx, 'email', email);
    await updateUser(tx, user.id, { passwordHash });
    await appendAudit(tx, by, 'password-reset', null, { email });
  });
  return {};
};
