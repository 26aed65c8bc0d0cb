import { deleteLink, requireLink } from '@/db/inbox/links';
import { appendAudit } from '@/db/records/append';
import type { Handler } from '../context';

export const revokeUploadLink: Handler<'revokeUploadLink'> = ({ store, by }, { id }) =>
  store.write(async (tx) => {
    const link = await requireLink(tx, id);
    await deleteLink(tx, id);
    await appendAudit(tx, by, 'link-revoked', link.portId, { name: link.name });
    return {};
  });
