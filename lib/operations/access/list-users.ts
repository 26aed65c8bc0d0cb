import { selectUsers } from '@/db/access/users';
import type { Handler } from '../context';
import { pageBySeq } from './page';
import { userView } from './users';

export const listUsers: Handler<'listUsers'> = ({ store }, paging) =>
  pageBySeq('users', paging, (limit, before) => selectUsers(store.read, limit, before), userView);
