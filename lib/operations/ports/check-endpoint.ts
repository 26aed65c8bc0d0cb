import type { PortDraft } from '@/db/ports/save';
import type { Store } from '@/db/store/store';
import { type Actor, hasRole } from '@/lib/model/actor';
import { definitionOf, type Endpoint, type PortType } from '@/lib/model/port-types';
import type { Settings } from '@/lib/model/port-types/declared';
import { lackingSecret, missingSettings, stillExpected } from '@/lib/model/port-types/missing';
import { withSavedSecrets } from '@/lib/model/port-types/secrets';
import { Problem } from '@/lib/model/problem';
import { transportFor } from '@/lib/transports';
import { type Checked, check, type FieldProblems } from '../validation';
import { mergedSettings } from './merge';

export type Drafter = { store: Store; actor: Pick<Actor, 'role' | 'scope'> };

export type DraftOptions = {
  /** What the input is laid over. */
  saved?: PortDraft;
  /** For an import, where nobody can be asked: a secret that is not to be had is marked as missing, and not refused. */
  allowsMissing?: boolean;
};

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

/** A file need not mask its secrets, so a login that newly has none is taken to lack one. */
function newlyLacking(type: PortType, settings: Settings, lost: string[], saved: PortDraft | undefined): string[] {
  const path = lackingSecret(type, settings);
  const wasLacking = saved && lackingSecret(type, saved.config.settings) === path;
  const hasLostLogin = missingSettings(type, settings, lost).includes('settings.privateKey');
  return path && !wasLacking && !hasLostLogin ? [path] : [];
}

/** The patch goes over the shown settings, so that it is known which secrets were given and which are only kept. */
export async function checkEndpoint(
  drafter: Drafter,
  { type, settings: given = {} }: { type: PortType; settings?: Settings },
  { saved, allowsMissing }: DraftOptions,
): Promise<Checked<Endpoint & { missing: string[] }>> {
  if (saved && saved.config.type !== type) return { problems: { type: { code: 'port-type-fixed' } } };
  const { schema, spreadAddress } = definitionOf(type);
  // Before the merge, so that the parts of a pasted address replace what is saved.
  const patch = spreadAddress && 'host' in given ? (spreadAddress(given) as Settings) : given;
  const typed = check(schema, mergedSettings(saved?.shown.settings, patch), 'settings');
  if (typed.problems) return typed;
  authorise(drafter, type, typed.value, saved?.config.settings);

  const restored = withSavedSecrets(type, typed.value, patch, saved?.config.settings);
  const losses = inSettings(Object.fromEntries(Object.entries(restored.lost).map(([path, code]) => [path, { code }])));
  const lost = Object.keys(losses);
  if (lost.length > 0 && !allowsMissing) return { problems: losses };
  const { value: settings, problems: faults } = check(schema, restored.settings, 'settings');
  if (faults) return { problems: faults };

  const endpoint = { type, settings } as Endpoint;
  const transport = await transportFor(type);
  const problems = await transport.checkSettings(endpoint.settings, { forbiddenDirectory: drafter.store.dataDir });
  if (Object.keys(problems).length > 0) return { problems: inSettings(problems) };

  const expected = [
    ...lost,
    ...stillExpected(type, settings, patch, saved?.missing ?? []),
    ...(allowsMissing ? newlyLacking(type, settings, lost, saved) : []),
  ];
  return { value: { ...endpoint, missing: missingSettings(type, settings, expected) } };
}
