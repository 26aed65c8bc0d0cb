import type { Role } from '@/lib/model/actor';
import { limits } from '@/lib/model/limits';
import { callLocally } from './call-locally';
import type { StoreFlags } from './options';
import { printTable } from './print';

export async function createToken(name: string, flags: StoreFlags & { role: Role; expiresAt?: string }): Promise<void> {
  const { token } = await callLocally(flags, 'createToken', { name, role: flags.role, expiresAt: flags.expiresAt });
  console.log(token);
}

export async function listTokens(flags: StoreFlags): Promise<void> {
  const rows: string[][] = [];
  let cursor: string | undefined;
  do {
    const page = await callLocally(flags, 'listTokens', { limit: limits.pageSize, cursor });
    for (const { id, name, role, expiresAt, lastUsedAt } of page.items)
      rows.push([id, name, role, expiresAt ?? 'never', lastUsedAt ?? 'never']);
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
  printTable(['ID', 'NAME', 'ROLE', 'EXPIRES', 'LAST USED'], rows);
}

export async function revokeToken(id: string, flags: StoreFlags): Promise<void> {
  await callLocally(flags, 'revokeToken', { id: id.trim() });
  console.log('Revoked the token.');
}
