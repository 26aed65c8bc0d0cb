import type { Token } from '@/db/access/tokens';
import type { OutputOf } from '@/lib/model/contract';
import { iso, isoOrNull } from '../paging';

export function tokenView(token: Token): Omit<OutputOf<'createToken'>, 'token'> {
  const { id, name, role, createdAt, expiresAt, lastUsedAt } = token;
  return {
    id,
    name,
    role,
    createdAt: iso(createdAt),
    expiresAt: isoOrNull(expiresAt),
    lastUsedAt: isoOrNull(lastUsedAt),
  };
}
