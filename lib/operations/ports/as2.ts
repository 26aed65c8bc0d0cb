import { portNamed } from '@/db/as2/ports';
import { findKey } from '@/db/keys/keys';
import { endpointOf, requirePort } from '@/db/ports/load';
import type { PortDraft } from '@/db/ports/save';
import type { Db } from '@/db/store/connection';
import type { PortConfig } from '@/lib/model/port';
import { as2NamesOf } from '@/lib/model/port-types/as2';
import { Problem } from '@/lib/model/problem';
import type { Handler } from '../context';
import { certificateView } from '../files/as2-message';
import type { FieldProblems } from '../validation';

const namesOf = (config: PortConfig): string | null =>
  config.type === 'as2' && config.settings.partnerId ? as2NamesOf(config.settings) : null;

const indexes = new WeakMap<Map<string, PortConfig>, Map<string | null, PortConfig>>();

/** Made once for an import, which asks for each of its ports. */
function firstByNames(together: Map<string, PortConfig>): Map<string | null, PortConfig> {
  const index =
    indexes.get(together) ?? new Map([...together.values()].reverse().map((config) => [namesOf(config), config]));
  indexes.set(together, index);
  return index;
}

/** Two names must find one port. `together` has the ports that are saved in the same commit. */
export async function as2NameProblems(
  db: Db,
  config: PortConfig,
  together = new Map<string, PortConfig>(),
): Promise<FieldProblems> {
  const names = namesOf(config);
  if (names === null) return {};
  const stored = await portNamed(db, names);
  const drafted = firstByNames(together).get(names);
  const holder = stored && (stored.id === config.id || !together.has(stored.id)) ? stored : drafted;
  if (!holder || holder.id === config.id) return {};
  return { 'settings.partnerId': { code: 'as2-names-taken', values: { ports: holder.id } } };
}

/** A copy of an AS2 port is for another partner, and does not run until it has that partner's name. */
export function withoutPartnerName(draft: PortDraft): PortDraft {
  const { config, shown, missing = [] } = draft;
  if (config.type !== 'as2') return draft;
  return {
    ...draft,
    config: { ...config, settings: { ...config.settings, partnerId: '' } },
    shown: { ...shown, settings: { ...shown.settings, partnerId: '' } },
    missing: [...new Set([...missing, 'settings.partnerId'])],
  };
}

export const getPartnerSheet: Handler<'getPartnerSheet'> = async ({ store, publicUrl }, { id }) => {
  const { type, settings } = endpointOf(store.vault, await requirePort(store.read, id));
  if (type !== 'as2') throw new Problem('conflict', 'not-as2', { id });
  const key = await findKey(store.read, settings.localKeys[0] ?? '');
  const origin = publicUrl?.();
  return {
    as2Name: settings.localId,
    as2Url: origin ? `${origin}/as2` : null,
    certificate: key ? certificateView(key.publicKey) : null,
  };
};
