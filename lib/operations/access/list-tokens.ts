import { selectTokens } from '@/db/access/tokens';
import type { Handler } from '../context';
import { pageBySeq } from './page';
import { tokenView } from './token-view';

export const listTokens: Handler<'listTokens'> = ({ store }, { userId, ...paging }) =>
  pageBySeq('tokens', paging, (limit, before) => selectTokens(store.read, limit, before, userId), tokenView);
