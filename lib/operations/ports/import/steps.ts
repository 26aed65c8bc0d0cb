import { setImmediate as nextTurn } from 'node:timers/promises';
import { loadPorts, type StoredPort } from '@/db/ports/load';
import type { PortDraft } from '@/db/ports/save';
import type { Db } from '@/db/store/connection';
import { contract, type OutputOf } from '@/lib/model/contract';
import { portIdSchema } from '@/lib/model/port';
import { Problem } from '@/lib/model/problem';
import type { Context } from '../../context';
import { check, type FieldProblems, invalidInput, refuseIfAny } from '../../validation';
import { as2NameProblems } from '../as2';
import { changesBetween, type PortChange } from '../changes';
import { draftOf, draftPort } from '../draft';
import { FlowGraph } from '../flow-graph';
import { forwardingProblems } from '../forwarding';
import { loopProblems } from '../loops';
import { isFields } from '../merge';
import type { FileEntry } from './csv-entry';
import { typeValuesIn } from './typed-values';

const mostProblemsPerPort = 10;
const mostInvalidPorts = 1000;
/** A value that fails its check costs many times more than one that passes. */
const mostInvalidValues = 50_000;
const slicePorts = 250;

/** What an import would do to one port. */
export type Step = {
  id: string;
  row?: number;
  /** The stored port that the draft was made from. */
  seen?: StoredPort;
  draft?: PortDraft;
  changes: PortChange[];
  problems: FieldProblems;
};

export type Row = OutputOf<'importPorts'>['ports'][number];

export function actionOf({ seen, draft, changes, problems }: Step): Row['action'] {
  if (Object.keys(problems).length > 0) return 'invalid';
  if (!seen) return 'create';
  const isNewlyMissing = draft?.missing?.some((path) => !seen.missingSettings?.includes(path));
  return changes.length > 0 || isNewlyMissing ? 'update' : 'unchanged';
}

const typedIdOf = (entry: unknown): string =>
  isFields(entry) && typeof entry.id === 'string' ? entry.id.slice(0, 200) : '';

/** An entry is laid over its port as a save is. Its overrides are the only ones, since it cannot name those it lacks. */
async function stepFor(
  context: Context,
  { entry, row, problems }: FileEntry,
  stored: Map<string, StoredPort>,
  earlierIds: Set<string>,
): Promise<Step> {
  const step: Step = { id: typedIdOf(entry), row, changes: [], problems: {} };
  try {
    typeValuesIn(entry);
    const { value: input, problems: faults } = check(contract.createPort.input, entry);
    if (faults) throw invalidInput({ ...faults, ...problems });
    step.id = input.id;
    if (earlierIds.has(input.id)) throw invalidInput({ id: { code: 'port-id-repeated' } });
    earlierIds.add(input.id);
    step.seen = stored.get(input.id);
    refuseIfAny(problems ?? {});
    const saved = step.seen && draftOf(context.store, step.seen);
    step.draft = await draftPort(context, input, {
      saved: saved && input.backoffPolicy ? { ...saved, config: { ...saved.config, backoffPolicy: {} } } : saved,
      allowsMissing: true,
    });
    if (saved) step.changes = changesBetween(saved, step.draft);
  } catch (error) {
    if (!(error instanceof Problem && error.fields)) throw error;
    step.problems = Object.fromEntries(Object.entries(error.fields).slice(0, mostProblemsPerPort));
  }
  return step;
}

function valueCountOf(value: unknown): number {
  const members = typeof value === 'object' && value !== null ? Object.values(value) : [];
  return members.reduce((sum: number, member) => sum + valueCountOf(member), 1);
}

/** For a refusal of the whole file, which has no row to show them in. */
function withRow({ words }: Context, { row, problems }: Step): FieldProblems {
  const placeOf = (path: string): string => (row ? words.t('errors.import-in-row', { row, path }) : path);
  return Object.fromEntries(Object.entries(problems).map(([path, problem]) => [placeOf(path), problem]));
}

/** SQLite answers without a turn of the event loop. Reads have their own connection, so they may run during a write job. */
export async function letOthersIn(portsDone: number): Promise<void> {
  if (portsDone % 20 === 0) await nextTurn();
}

/** Checks each port by itself, and lets other requests in between. */
export async function draftSteps(context: Context, entries: FileEntry[]): Promise<Step[]> {
  const ids = new Set<string>();
  const steps: Step[] = [];
  const invalid = { ports: 0, values: 0 };
  for (let start = 0; start < entries.length; start += slicePorts) {
    const slice = entries.slice(start, start + slicePorts);
    const named = slice.flatMap(({ entry }) => portIdSchema.safeParse(isFields(entry) && entry.id).data ?? []);
    const stored = new Map((await loadPorts(context.store.read, named)).map((port) => [port.id, port]));
    for (const entry of slice) {
      const step = await stepFor(context, entry, stored, ids);
      steps.push(step);
      await letOthersIn(steps.length);
      if (step.draft) continue;
      invalid.values += valueCountOf(entry.entry);
      if (++invalid.ports > mostInvalidPorts)
        throw new Problem('invalid', 'import-mostly-invalid', { limit: mostInvalidPorts }, withRow(context, step));
      if (invalid.values > mostInvalidValues)
        throw new Problem(
          'invalid',
          'import-many-invalid-values',
          { limit: mostInvalidValues },
          withRow(context, step),
        );
    }
  }
  return steps;
}

/** Checks the ports against each other. */
export async function withForwardingChecked(db: Db, steps: Step[]): Promise<Step[]> {
  const together = new Map(steps.flatMap(({ draft }) => (draft ? [[draft.config.id, draft.config] as const] : [])));
  const checked: Step[] = [];
  const graph = new FlowGraph(db, [...together.values()]);
  for (const step of steps) {
    const config = step.draft?.config;
    const problems = config && {
      ...(await loopProblems(graph, config)),
      ...(await forwardingProblems(db, config, together)),
      ...(await as2NameProblems(db, config, together)),
    };
    checked.push(problems ? { ...step, problems } : step);
    await letOthersIn(checked.length);
  }
  return checked;
}
