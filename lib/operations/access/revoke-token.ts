import { deleteToken } from '@/db/access/tokens';
import { appendAudit } from '@/db/records/append';
import { Problem } from '@/lib/model/problem';
import type { Handler } from '../context';

export const revokeToken: Handler<'revokeToken'> = ({ store, by }, { id }) =>
  store.write(async (tx) => {
    const token = await deleteToken(tx, id);
    if (!token) throw new Problem('not-found', 'token-not-found');
    await appendAudit(tx, by, 'token-revoked', null, { name: token.name });
    return {};
  });
