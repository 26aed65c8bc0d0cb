import { copiesOf, findFile, requireFile } from '@/db/files/lookup';
import type { Handler } from '../context';
import { as2MessageView } from './as2-message';
import { fileViews, viewOfFile } from './file-view';

export const getFile: Handler<'getFile'> = async (context, { id }) => {
  const { read } = context.store;
  const file = await requireFile(read, id);
  const source = file.originId ? await findFile(read, file.originId) : undefined;
  return {
    ...(await viewOfFile(context, file)),
    source: source ? await viewOfFile(context, source) : null,
    as2: await as2MessageView(read, file.seq),
    copies: await fileViews(context, await copiesOf(read, id)),
  };
};
