import { isDeepStrictEqual } from 'node:util';
import { type User, updateUser } from '@/db/access/users';
import { appendAudit } from '@/db/records/append';
import type { Tx } from '@/db/store/connection';
import type { Agent } from '@/lib/model/actor';
import type { Handler } from '../context';
import { checkedGrant, type Grant, grantDetails } from './grant';
import { refuseLastAdmin, requireUser, userView } from './users';

export async function setGrant(tx: Tx, by: Agent, user: User, grant: Grant): Promise<void> {
  const { id, email, role, scope } = user;
  if (isDeepStrictEqual({ role, scope }, grant)) return;
  await refuseLastAdmin(tx, user);
  await updateUser(tx, id, grant);
  const earlier = JSON.stringify(grantDetails(user));
  await appendAudit(tx, by, 'user-role-set', null, { email, ...grantDetails(grant), earlier });
}

/** What is left out stays, so that a new role does not also lift a limit. Null for both lists lifts it. */
export const setUserRole: Handler<'setUserRole'> = ({ store, by }, { id, ...wanted }) =>
  store.write(async (tx) => {
    const user = await requireUser(tx, 'id', id);
    const { role = user.role, ports = user.scope?.ports, partners = user.scope?.partners } = wanted;
    const grant = await checkedGrant(tx, { role, ports, partners }, user.scope);
    await setGrant(tx, by, user, grant);
    return userView({ ...user, ...grant });
  });
