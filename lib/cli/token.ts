import type { Role } from '@/lib/model/actor';
import { limits } from '@/lib/model/limits';
import type { ScopeFields } from '@/lib/model/scope';
import { callLocally } from './call-locally';
import type { StoreFlags } from './options';
import { printTable } from './print';

export async function createToken(
  name: string,
  flags: StoreFlags & ScopeFields & { role: Role; expiresAt?: string },
): Promise<void> {
  const { role, ports, partners, expiresAt } = flags;
  const { token } = await callLocally(flags, 'createToken', { name, role, ports, partners, expiresAt });
  console.log(token);
}

function scopeText({ ports, partners }: ScopeFields): string {
  return [...(ports ?? []), ...(partners ?? []).map((name) => `partner ${name}`)].join(', ') || 'all ports';
}

export async function listTokens(flags: StoreFlags): Promise<void> {
  const rows: string[][] = [];
  let cursor: string | undefined;
  do {
    const page = await callLocally(flags, 'listTokens', { limit: limits.pageSize, cursor });
    for (const { id, name, role, expiresAt, lastUsedAt, ...scope } of page.items)
      rows.push([id, name, role, expiresAt ?? 'never', lastUsedAt ?? 'never', scopeText(scope)]);
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
  printTable(['ID', 'NAME', 'ROLE', 'EXPIRES', 'LAST USED', 'ACCESS'], rows);
}

export async function revokeToken(id: string, flags: StoreFlags): Promise<void> {
  await callLocally(flags, 'revokeToken', { id: id.trim() });
  console.log('Revoked the token.');
}
