import { updateUser } from '@/db/access/users';
import { appendAudit } from '@/db/records/append';
import type { Handler } from '../context';
import { refuseLastAdmin, requireUser, userView } from './users';

export const setUserRole: Handler<'setUserRole'> = ({ store, by }, { id, role }) =>
  store.write(async (tx) => {
    const user = await requireUser(tx, 'id', id);
    if (user.role !== role) {
      await refuseLastAdmin(tx, user);
      await updateUser(tx, id, { role });
      await appendAudit(tx, by, 'user-role-set', null, { email: user.email, role });
    }
    return userView({ ...user, role });
  });
