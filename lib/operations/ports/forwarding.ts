import { forwardersOf } from '@/db/ports/find';
import { loadPort } from '@/db/ports/load';
import type { Db } from '@/db/store/connection';
import type { PortConfig } from '@/lib/model/port';
import { definitionOf } from '@/lib/model/port-types';
import type { FieldProblems } from '../validation';

const canSend = ({ type, settings }: PortConfig): boolean => definitionOf(type).canSend(settings);

/** A received file must always have a queue to go to. `together` has the ports that are saved in the same commit. */
export async function forwardingProblems(
  db: Db,
  config: PortConfig,
  together = new Map<string, PortConfig>(),
): Promise<FieldProblems> {
  const problems: FieldProblems = {};
  const id = config.automation.forwardTo;
  if (id) {
    const drafted = together.get(id);
    const takesFiles = drafted ? canSend(drafted) : (await loadPort(db, id))?.canSend;
    const code = takesFiles === undefined ? 'forward-missing' : 'forward-cannot-send';
    if (!takesFiles) problems['automation.forwardTo'] = { code, values: { id } };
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
