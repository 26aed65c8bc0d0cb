import { endpointOf, type StoredPort } from '@/db/ports/load';
import type { PortDraft } from '@/db/ports/save';
import type { Store } from '@/db/store/store';
import { deadlineDirectionsOf } from '@/lib/model/deadline-directions';
import { type PortConfig, portOptionsSchema } from '@/lib/model/port';
import { definitionOf, type Endpoint, type PortType } from '@/lib/model/port-types';
import { hiddenValuesOf, withoutSecrets } from '@/lib/model/port-types/secrets';
import { transportFor } from '@/lib/transports';
import { checkPortInScope } from '../scope/ports';
import { withHiddenRoutingKept } from '../scope/routes';
import { check, type FieldProblems, invalidInput, refuseIfAny } from '../validation';
import { checkEndpoint, type Drafter, type DraftOptions } from './check-endpoint';
import { absentKeyPaths, checkKeys } from './check-keys';
import { mergedOptions, type PortPatch } from './merge';

export type PortInput = PortPatch & { id: string; type: PortType };

/** A stored port as the draft that made it. */
export function draftOf({ vault }: Store, port: StoredPort): PortDraft {
  const config = { id: port.id, ...endpointOf(vault, port), ...port.options };
  return { config, shown: port.shown, missing: port.missingSettings ?? [] };
}

function problemsBetweenParts({ id, type, settings, automation, description, deadlines }: PortConfig): FieldProblems {
  const { canSend, canReceive } = definitionOf(type);
  const problems: FieldProblems = {};
  if (automation.send === 'scheduled' && !canSend(settings)) problems['automation.send'] = { code: 'needs-send-path' };
  if (automation.receiveSchedule && !canReceive(settings))
    problems['automation.receiveSchedule'] = { code: 'needs-receive-path' };
  if (automation.forwardTo === id) problems['automation.forwardTo'] = { code: 'forward-self' };
  const directions = deadlineDirectionsOf({ type, canSend: canSend(settings), canReceive: canReceive(settings) });
  for (const [index, { direction }] of deadlines.entries())
    if (!directions.includes(direction))
      problems[`deadlines.${index}.direction`] = { code: `deadline-cannot-${direction}` };
  if (description.includes('\0')) problems.description = { code: 'control-character' };
  return problems;
}

async function publicKeyOf({ settings }: Endpoint): Promise<string | null> {
  if (!('privateKey' in settings && settings.privateKey)) return null;
  return (await import('@/lib/transports/sftp/keys')).publicKeyOf(settings);
}

/** Lets a form see that someone else changed a value which it cannot read. */
function secretChangesOf({ config, shown }: PortDraft, { type, settings }: PortConfig): Record<string, number> {
  const before = hiddenValuesOf(type, config.settings);
  const counts = [...hiddenValuesOf(type, settings)].map(([path, value]): [string, number] => [
    path,
    (shown.secretChanges?.[path] ?? 0) + Number(value !== before.get(path)),
  ]);
  return Object.fromEntries(counts.filter(([, count]) => count > 0));
}

/** Validates a port, or throws the `Problem` that names each field. What depends on other ports is in `forwarding.ts`. */
export async function draftPort(
  drafter: Drafter,
  input: PortInput,
  draftOptions: DraftOptions = {},
): Promise<PortDraft> {
  const { saved } = draftOptions;
  const endpoint = await checkEndpoint(drafter, input, draftOptions);
  const automation = await withHiddenRoutingKept(drafter.store.read, input.automation, saved?.config.automation);
  const options = check(portOptionsSchema, mergedOptions(saved?.config, { ...input, automation }));
  if (endpoint.problems || options.problems) throw invalidInput({ ...endpoint.problems, ...options.problems });
  const { missing, ...typeAndSettings } = endpoint.value;
  const config: PortConfig = { id: input.id, ...typeAndSettings, ...options.value };
  refuseIfAny(problemsBetweenParts(config));
  await checkPortInScope(drafter, config, saved?.config);
  await checkKeys(drafter.store.read, config, draftOptions);
  missing.push(...(await absentKeyPaths(drafter.store.read, config)));
  const shown = {
    ...withoutSecrets(config.type, config.settings),
    publicKey: await publicKeyOf(config),
    secretChanges: saved && secretChangesOf(saved, config),
  };
  const mounts = await (await transportFor(config.type)).mountPoints?.(config.settings);
  return { config, shown, missing, mounts };
}
