import { hasPort } from '@/db/scope/lookups';
import type { Db } from '@/db/store/connection';
import type { Role } from '@/lib/model/actor';
import { partnerKeyOf } from '@/lib/model/partner';
import type { Values } from '@/lib/model/problem';
import type { Scope, ScopeFields } from '@/lib/model/scope';
import { invalidInput } from '../validation';

/** What a user or token may do, and where. */
export type Grant = { role: Role; scope: Scope | null };

/** `within` is the fields' path in the request. A port that `earlier` names passes, though it may have been deleted. */
export async function checkedGrant(
  db: Db,
  { role, ports, partners }: ScopeFields & { role: Role },
  earlier: Scope | null = null,
  within = '',
): Promise<Grant> {
  const refusal = (code: string, values?: Values): Error => invalidInput({ [`${within}ports`]: { code, values } });
  if (!ports && !partners) {
    if (role === 'uploader') throw refusal('scope-needed');
    return { role, scope: null };
  }
  if (role === 'admin') throw refusal('scope-on-admin');
  const scope = {
    ports: [...new Set(ports)],
    partners: [...new Map(partners?.map((name) => [partnerKeyOf(name), name])).values()],
  };
  if (scope.ports.length + scope.partners.length === 0) throw refusal('scope-empty');
  for (const id of scope.ports)
    if (!earlier?.ports.includes(id) && !(await hasPort(db, id))) throw refusal('scope-port-unknown', { id });
  return { role, scope };
}

export function grantView({ role, scope }: Grant): { role: Role; ports: string[] | null; partners: string[] | null } {
  return { role, ports: scope?.ports ?? null, partners: scope?.partners ?? null };
}

/** For the audit log. */
export function grantDetails({ role, scope }: Grant): Values {
  return scope ? { role, scope: JSON.stringify(scope) } : { role };
}
