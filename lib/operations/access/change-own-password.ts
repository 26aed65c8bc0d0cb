import { updateUser } from '@/db/access/users';
import { appendAudit } from '@/db/records/append';
import { isRightGuess } from '@/lib/auth/guess-limit';
import { hashPassword } from '@/lib/auth/passwords';
import { startSession } from '@/lib/auth/sessions';
import { Problem } from '@/lib/model/problem';
import type { Handler } from '../context';
import { isUnchanged, requireUser } from './users';

const passwordWrong = (): Problem =>
  new Problem('invalid', 'password-wrong', {}, { current: { code: 'password-wrong' } });

export const changeOwnPassword: Handler<'changeOwnPassword'> = async (context, { current, password }) => {
  const { store, actor, by } = context;
  if (actor.kind !== 'user') throw new Problem('forbidden', 'not-a-user');
  const user = await requireUser(store.read, 'id', actor.id);
  if (!(await isRightGuess(store, { email: user.email, user, password: current, browser: 'logged-in' })))
    throw passwordWrong();
  const passwordHash = await hashPassword(password);
  return store.write(async (tx) => {
    if (!(await isUnchanged(tx, user))) throw passwordWrong();
    await updateUser(tx, user.id, { passwordHash });
    await appendAudit(tx, by, 'password-changed', null);
    return startSession(tx, user.id);
  });
};
