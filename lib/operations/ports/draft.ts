import { endpointOf, type StoredPort } from '@/db/ports/load';
import type { PortDraft } from '@/db/ports/save';
import type { Store } from '@/db/store/store';
import { type Actor, hasRole } from '@/lib/model/actor';
import { type PortConfig, portOptionsSchema } from '@/lib/model/port';
import { definitionOf, type Endpoint, type PortType } from '@/lib/model/port-types';
import { type Settings, withoutSecrets, withSavedSecrets } from '@/lib/model/port-types/secrets';
import { Problem } from '@/lib/model/problem';
import { transportFor } from '@/lib/transports';
import { type Checked, check, type FieldProblems, invalidInput, refuseIfAny } from '../validation';
import { mergedOptions, mergedSettings, type PortPatch } from './merge';

export type Drafter = { store: Store; actor: Pick<Actor, 'role'> };

export type PortInput = PortPatch & { id: string; type: PortType };

/** A stored port as the draft that made it. */
export function draftOf({ vault }: Store, port: StoredPort): PortDraft {
  return { config: { id: port.id, ...endpointOf(vault, port), ...port.options }, shown: port.shown };
}

function inSettings(problems: FieldProblems): FieldProblems {
  return Object.fromEntries(Object.entries(problems).map(([path, problem]) => [`settings.${path}`, problem]));
}

function authorise({ actor }: Drafter, type: PortType, settings: Settings, saved: Settings | undefined): void {
  const { adminSettings = [] } = definitionOf(type);
  const changed = adminSettings.filter((name) => settings[name] !== (saved?.[name] ?? ''));
  if (changed.length === 0 || hasRole(actor, 'admin')) return;
  const fields = Object.fromEntries(changed.map((name) => [name, { code: 'folder-needs-admin' }]));
  throw new Problem('forbidden', 'folder-needs-admin', undefined, inSettings(fields));
}

export type DraftOptions = {
  /** What the input is laid over. */
  saved?: PortDraft;
  /** Called for a mask that has no saved value. It then stands for nothing, and is no problem. */
  onMissingSecret?(): void;
};

/** The patch goes over the shown settings, so that it is known which secrets were given and which are only kept. */
export async function checkEndpoint(
  drafter: Drafter,
  { type, settings: patch = {} }: Pick<PortInput, 'type' | 'settings'>,
  { saved, onMissingSecret }: DraftOptions,
): Promise<Checked<Endpoint>> {
  if (saved && saved.config.type !== type) return { problems: { type: { code: 'port-type-fixed' } } };
  const { schema } = definitionOf(type);
  const typed = check(schema, mergedSettings(saved?.shown.settings, patch), 'settings');
  if (typed.problems) return typed;
  authorise(drafter, type, typed.value, saved?.config.settings);

  const restored = withSavedSecrets(type, typed.value, patch, saved?.config.settings);
  for (const [path, { code }] of Object.entries(restored.problems)) {
    if (code !== 'secret-masked' || !onMissingSecret) continue;
    onMissingSecret();
    delete restored.problems[path];
  }
  if (Object.keys(restored.problems).length > 0) return { problems: inSettings(restored.problems) };
  const whole = check(schema, restored.settings, 'settings');
  if (whole.problems) return whole;

  const endpoint = { type, settings: whole.value } as Endpoint;
  const transport = await transportFor(type);
  const problems = await transport.checkSettings(endpoint.settings, { forbiddenDirectory: drafter.store.dataDir });
  return Object.keys(problems).length > 0 ? { problems: inSettings(problems) } : { value: endpoint };
}

function problemsBetweenParts({ id, type, settings, automation, description }: PortConfig): FieldProblems {
  const { canSend, canReceive } = definitionOf(type);
  const problems: FieldProblems = {};
  if (automation.send === 'scheduled' && !canSend(settings)) problems['automation.send'] = { code: 'needs-send-path' };
  if (automation.receiveSchedule && !canReceive(settings))
    problems['automation.receiveSchedule'] = { code: 'needs-receive-path' };
  if (automation.forwardTo === id) problems['automation.forwardTo'] = { code: 'forward-self' };
  if (description.includes('\0')) problems.description = { code: 'control-character' };
  return problems;
}

async function publicKeyOf({ settings }: Endpoint): Promise<string | null> {
  if (!('privateKey' in settings && settings.privateKey)) return null;
  return (await import('@/lib/transports/sftp/keys')).publicKeyOf(settings);
}

/** Validates a port, or throws the `Problem` that names each field. What depends on other ports is in `forwarding.ts`. */
export async function draftPort(
  drafter: Drafter,
  input: PortInput,
  draftOptions: DraftOptions = {},
): Promise<PortDraft> {
  const endpoint = await checkEndpoint(drafter, input, draftOptions);
  const options = check(portOptionsSchema, mergedOptions(draftOptions.saved?.config, input));
  if (endpoint.problems || options.problems) throw invalidInput({ ...endpoint.problems, ...options.problems });
  const config: PortConfig = { id: input.id, ...endpoint.value, ...options.value };
  refuseIfAny(problemsBetweenParts(config));
  return { config, shown: { ...withoutSecrets(config.type, config.settings), publicKey: await publicKeyOf(config) } };
}
