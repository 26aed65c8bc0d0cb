import type { UploadLink } from '@/db/inbox/links';
import type { UploadLinkView } from '@/lib/model/contract/upload-links';
import { iso, isoOrNull } from '@/lib/model/iso-time';

export function linkView(link: UploadLink): UploadLinkView {
  const { id, portId, name, createdBy, filesReceived } = link;
  return {
    id,
    portId,
    name,
    createdAt: iso(link.createdAt),
    createdBy,
    expiresAt: iso(link.expiresAt),
    lastUsedAt: isoOrNull(link.lastUsedAt),
    filesReceived,
  };
}
