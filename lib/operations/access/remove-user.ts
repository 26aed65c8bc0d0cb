import { deleteUser } from '@/db/access/users';
import { appendAudit } from '@/db/records/append';
import type { Handler } from '../context';
import { refuseLastAdmin, requireUser } from './users';

export const removeUser: Handler<'removeUser'> = ({ store, by }, { id }) =>
  store.write(async (tx) => {
    const user = await requireUser(tx, 'id', id);
    await refuseLastAdmin(tx, user);
    await deleteUser(tx, id);
    await appendAudit(tx, by, 'user-removed', null, { email: user.email });
    return {};
  });
