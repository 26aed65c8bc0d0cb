import { deleteTokensOf, disownTokensOf } from '@/db/access/tokens';
import { deleteUser } from '@/db/access/users';
import { appendAudit } from '@/db/records/append';
import type { Handler } from '../context';
import { refuseLastAdmin, requireUser } from './users';

export const removeUser: Handler<'removeUser'> = ({ store, by }, { id, keepTokens }) =>
  store.write(async (tx) => {
    const user = await requireUser(tx, 'id', id);
    await refuseLastAdmin(tx, user);
    await deleteUser(tx, id);
    await appendAudit(tx, by, 'user-removed', null, { email: user.email });
    for (const { name } of await (keepTokens ? disownTokensOf : deleteTokensOf)(tx, id))
      await appendAudit(tx, by, keepTokens ? 'token-kept' : 'token-revoked', null, { name });
    return {};
  });
