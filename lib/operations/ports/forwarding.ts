import { forwardersOf } from '@/db/ports/destinations';
import { loadPorts } from '@/db/ports/load';
import type { Db } from '@/db/store/connection';
import type { PortConfig } from '@/lib/model/port';
import { definitionOf } from '@/lib/model/port-types';
import { destinationsOf, namedDestinations } from '@/lib/model/routes';
import type { FieldProblems } from '../validation';

const canSend = ({ type, settings }: PortConfig): boolean => definitionOf(type).canSend(settings);

/** A received file must always have a queue to go to. `together` has the ports that are saved in the same commit. */
export async function forwardingProblems(
  db: Db,
  config: PortConfig,
  together = new Map<string, PortConfig>(),
): Promise<FieldProblems> {
  const problems: FieldProblems = {};
  const undrafted = destinationsOf(config.automation).filter((id) => !together.has(id));
  const stored = undrafted.length > 0 ? await loadPorts(db, undrafted) : [];
  const storedCanSend = new Map(stored.map((port) => [port.id, port.canSend]));
  for (const [path, id] of namedDestinations(config.automation)) {
    const drafted = together.get(id);
    const takesFiles = drafted ? canSend(drafted) : storedCanSend.get(id);
    const code = takesFiles === undefined ? 'forward-missing' : 'forward-cannot-send';
    if (id === config.id) problems[path] = { code: 'forward-self' };
    else if (!takesFiles) problems[path] = { code, values: { id } };
  }
  if (!canSend(config)) {
    const forwarders = (await forwardersOf(db, config.id)).filter((forwarder) => !together.has(forwarder));
    const path = `settings.${definitionOf(config.type).sendSetting}`;
    if (forwarders.length > 0) problems[path] = { code: 'forward-target', values: { ports: namesOf(forwarders) } };
  }
  return problems;
}

export function namesOf(portIds: string[]): string {
  return portIds.length > 5 ? `${portIds.slice(0, 5).join(', ')} …` : portIds.join(', ');
}
