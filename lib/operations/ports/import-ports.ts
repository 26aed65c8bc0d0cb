import { setImmediate as nextTurn } from 'node:timers/promises';
import { loadPort, type StoredPort } from '@/db/ports/load';
import { insertPort, type PortDraft, savePort } from '@/db/ports/save';
import { appendAudit } from '@/db/records/append';
import type { Db, Tx } from '@/db/store/connection';
import { contract, type OutputOf } from '@/lib/model/contract';
import { lacksSecret } from '@/lib/model/port-types/secrets';
import { Problem } from '@/lib/model/problem';
import type { Context, Handler } from '../context';
import { fieldTexts } from '../failure';
import { type FieldProblems, invalidInput, validated } from '../validation';
import { changesBetween, type PortChange, pathsOf } from './changes';
import { draftOf, draftPort } from './draft';
import { forwardingProblems } from './forwarding';
import { entriesOf } from './import-file';
import { isFields } from './merge';
import { isSameRevision } from './save-port';

type Step = {
  id: string;
  /** The stored port that the draft was made from. */
  seen?: StoredPort;
  draft?: PortDraft;
  changes: PortChange[];
  needsSecret: boolean;
  problems: FieldProblems;
};

type Action = OutputOf<'importPorts'>['ports'][number]['action'];

function actionOf({ seen, changes, problems }: Step): Action {
  if (Object.keys(problems).length > 0) return 'invalid';
  if (!seen) return 'create';
  return changes.length > 0 ? 'update' : 'unchanged';
}

/** An entry is laid over its port as a save is. Its overrides are the only ones, since it cannot name those it lacks. */
async function stepFor(context: Context, entry: unknown, earlierIds: Set<string>): Promise<Step> {
  const id = isFields(entry) && typeof entry.id === 'string' ? entry.id.slice(0, 200) : '';
  const step: Step = { id, changes: [], needsSecret: false, problems: {} };
  try {
    const input = validated(contract.createPort.input, entry);
    step.id = input.id;
    if (earlierIds.has(input.id)) throw invalidInput({ id: { code: 'port-id-repeated' } });
    earlierIds.add(input.id);
    step.seen = await loadPort(context.store.read, input.id);
    const saved = step.seen && draftOf(context.store, step.seen);
    step.draft = await draftPort(context, input, {
      saved: saved && input.backoffPolicy ? { ...saved, config: { ...saved.config, backoffPolicy: {} } } : saved,
      onMissingSecret: () => {
        step.needsSecret = true;
      },
    });
    step.needsSecret ||= lacksSecret(input.type, step.draft.config.settings);
    if (saved) step.changes = changesBetween(saved, step.draft);
  } catch (error) {
    if (!(error instanceof Problem && error.fields)) throw error;
    step.problems = error.fields;
  }
  return step;
}

async function withForwardingChecked(db: Db, steps: Step[]): Promise<Step[]> {
  const together = new Map(steps.flatMap(({ draft }) => (draft ? [[draft.config.id, draft.config] as const] : [])));
  const checked: Step[] = [];
  for (const step of steps)
    checked.push(step.draft ? { ...step, problems: await forwardingProblems(db, step.draft.config, together) } : step);
  return checked;
}

async function apply(tx: Tx, { store, by }: Context, step: Step): Promise<void> {
  const { id, seen, draft, changes } = step;
  if (!draft || actionOf(step) === 'unchanged') return;
  const port = await loadPort(tx, id);
  if (!isSameRevision(port, seen)) throw new Problem('conflict', 'port-changed', { id });
  if (port) {
    await appendAudit(tx, by, 'port-saved-by-import', id, { fields: pathsOf(changes) });
    await savePort(tx, store.vault, port, draft, by);
  } else {
    await appendAudit(tx, by, 'port-created-by-import', id);
    await insertPort(tx, store.vault, draft);
  }
}

const areValid = (steps: Step[]): boolean => steps.every((step) => actionOf(step) !== 'invalid');

export const importPorts: Handler<'importPorts'> = async (context, { text, preview }) => {
  const { store, words } = context;
  const ids = new Set<string>();
  const drafted: Step[] = [];
  for (const entry of entriesOf(text)) {
    drafted.push(await stepFor(context, entry, ids));
    await nextTurn();
  }
  const steps =
    preview || !areValid(drafted)
      ? await withForwardingChecked(store.read, drafted)
      : await store.write(async (tx) => {
          const checked = await withForwardingChecked(tx, drafted);
          if (areValid(checked)) for (const step of checked) await apply(tx, context, step);
          return checked;
        });
  return {
    applied: !preview && areValid(steps),
    ports: steps.map((step) => ({
      id: step.id,
      action: actionOf(step),
      changes: step.changes,
      needsSecret: step.needsSecret,
      problems: fieldTexts(step.problems, words),
    })),
  };
};
