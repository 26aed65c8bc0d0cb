import { deleteLink } from '@/db/inbox/links';
import { appendAudit } from '@/db/records/append';
import { Problem } from '@/lib/model/problem';
import type { Handler } from '../context';

export const revokeUploadLink: Handler<'revokeUploadLink'> = ({ store, by }, { id }) =>
  store.write(async (tx) => {
    const link = await deleteLink(tx, id);
    if (!link) throw new Problem('not-found', 'link-not-found');
    await appendAudit(tx, by, 'link-revoked', link.portId, { name: link.name });
    return {};
  });
