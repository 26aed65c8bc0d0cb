import { isPortIdKnown } from '@/db/scope/lookups';
import type { Db } from '@/db/store/connection';
import { partnerKeyOf } from '@/lib/model/partner';
import type { PortConfig } from '@/lib/model/port';
import { hasPartner, type Scope } from '@/lib/model/scope';
import type { Drafter } from '../ports/check-endpoint';
import { type FieldProblems, refuseIfAny } from '../validation';
import { unseenKeyProblems } from './keys';
import { sharedPlaceProblems } from './places';
import { hiddenDestinationProblems } from './routes';

/** A port may be given only to one of the caller's partners, since a partner decides who else sees it. */
function partnerProblems(scope: Scope, { id, partner }: PortConfig, saved?: PortConfig): FieldProblems {
  const isUnchanged = partnerKeyOf(partner) === partnerKeyOf(saved?.partner ?? '');
  if (hasPartner(scope, partner) || (isUnchanged && (saved || scope.ports.includes(id)))) return {};
  const values = { count: scope.partners.length, partners: scope.partners.slice(0, 10).join(', ') };
  const isNewId = !saved && !scope.ports.includes(id) && scope.partners.length === 0;
  return isNewId ? { id: { code: 'id-outside-scope' } } : { partner: { code: 'partner-outside-scope', values } };
}

async function idProblems(db: Db, id: string): Promise<FieldProblems> {
  const isOthers = !(await isPortIdKnown(db, id)) && (await isPortIdKnown(db.unscoped ?? db, id));
  return isOthers ? { id: { code: 'port-id-taken' } } : {};
}

/** Refuses a new or changed port that would leave the caller's scope, or reach out of it. */
export async function checkPortInScope(drafter: Drafter, config: PortConfig, saved?: PortConfig): Promise<void> {
  const { scope } = drafter.actor;
  if (!scope) return;
  const db = drafter.store.read;
  refuseIfAny(partnerProblems(scope, config, saved));
  refuseIfAny({
    ...(saved ? {} : await idProblems(db, config.id)),
    ...(await hiddenDestinationProblems(db, config.automation, saved?.automation)),
    ...(await unseenKeyProblems(db, config, saved)),
    ...(await sharedPlaceProblems(drafter, db, config, saved)),
  });
}
