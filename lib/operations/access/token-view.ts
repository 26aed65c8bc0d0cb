import type { Token } from '@/db/access/tokens';
import type { OutputOf } from '@/lib/model/contract';
import { iso, isoOrNull } from '@/lib/model/iso-time';
import { grantView } from './grant';

export function tokenView(token: Token): Omit<OutputOf<'createToken'>, 'token'> {
  const { id, name, userId, createdAt, expiresAt, lastUsedAt } = token;
  return {
    id,
    name,
    ...grantView(token),
    userId,
    createdAt: iso(createdAt),
    expiresAt: isoOrNull(expiresAt),
    lastUsedAt: isoOrNull(lastUsedAt),
  };
}
