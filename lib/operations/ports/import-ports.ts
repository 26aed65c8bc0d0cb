import { createHash } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { loadPort, type StoredPort } from '@/db/ports/load';
import { insertPort, type PortDraft, savePort } from '@/db/ports/save';
import { appendAudit } from '@/db/records/append';
import type { Db, Tx } from '@/db/store/connection';
import type { Words } from '@/lib/i18n/words';
import { contract, type OutputOf } from '@/lib/model/contract';
import { Problem } from '@/lib/model/problem';
import { changeDetails } from '../activity/change-details';
import type { Context, Handler } from '../context';
import { fieldTexts } from '../failure';
import { type FieldProblems, invalidInput, validated } from '../validation';
import { as2NameProblems } from './as2';
import { changesBetween, type PortChange } from './changes';
import { draftOf, draftPort } from './draft';
import { FlowGraph } from './flow-graph';
import { forwardingProblems } from './forwarding';
import { entriesOf } from './import-file';
import { loopProblems } from './loops';
import { isFields } from './merge';
import { isSameRevision } from './save-port';

const mostProblemsPerPort = 10;
const mostInvalidPorts = 1000;

type Step = {
  id: string;
  /** The stored port that the draft was made from. */
  seen?: StoredPort;
  draft?: PortDraft;
  changes: PortChange[];
  problems: FieldProblems;
};

type Row = OutputOf<'importPorts'>['ports'][number];

function actionOf({ seen, draft, changes, problems }: Step): Row['action'] {
  if (Object.keys(problems).length > 0) return 'invalid';
  if (!seen) return 'create';
  const isNewlyMissing = draft?.missing?.some((path) => !seen.missingSettings?.includes(path));
  return changes.length > 0 || isNewlyMissing ? 'update' : 'unchanged';
}

/** An entry is laid over its port as a save is. Its overrides are the only ones, since it cannot name those it lacks. */
async function stepFor(context: Context, entry: unknown, earlierIds: Set<string>): Promise<Step> {
  const id = isFields(entry) && typeof entry.id === 'string' ? entry.id.slice(0, 200) : '';
  const step: Step = { id, changes: [], problems: {} };
  try {
    const input = validated(contract.createPort.input, entry);
    step.id = input.id;
    if (earlierIds.has(input.id)) throw invalidInput({ id: { code: 'port-id-repeated' } });
    earlierIds.add(input.id);
    step.seen = await loadPort(context.store.read, input.id);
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

async function withForwardingChecked(db: Db, steps: Step[]): Promise<Step[]> {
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
  }
  return checked;
}

async function apply(tx: Tx, { store, by }: Context, step: Step): Promise<void> {
  const { id, seen, draft, changes } = step;
  if (!draft || actionOf(step) === 'unchanged') return;
  const port = await loadPort(tx, id);
  if (!isSameRevision(port, seen)) throw new Problem('conflict', 'port-changed', { id });
  if (port) {
    await appendAudit(tx, by, 'port-saved-by-import', id, changeDetails(changes));
    await savePort(tx, store.vault, port, draft, by);
  } else {
    await appendAudit(tx, by, 'port-created-by-import', id);
    await insertPort(tx, store.vault, draft);
  }
}

const areValid = (steps: Step[]): boolean => steps.every((step) => actionOf(step) !== 'invalid');

/** Changes when any of the file's ports is created, saved or deleted. */
function revisionOf(steps: Step[]): string {
  const stored = steps.map(({ id, seen }) => [id, seen?.seq, seen?.revision]);
  return createHash('sha256').update(JSON.stringify(stored)).digest('hex').slice(0, 16);
}

function rowOf(step: Step, words: Words): Row {
  const { id, seen, draft, changes, problems } = step;
  const missingSettings = draft?.missing ?? [];
  const isFirstReceive = !seen || (!seen.options.automation.receiveSchedule && seen.state.lastReceivedAt === null);
  return {
    id,
    action: actionOf(step),
    changes,
    missingSettings,
    needsSecret: missingSettings.length > 0,
    startsReceiving: isFirstReceive && Boolean(draft?.config.automation.receiveSchedule),
    problems: fieldTexts(problems, words),
  };
}

export const importPorts: Handler<'importPorts'> = async (context, { text, preview, revision: previewed }) => {
  const { store, words } = context;
  const ids = new Set<string>();
  const drafted: Step[] = [];
  let invalidCount = 0;
  for (const entry of entriesOf(text)) {
    const step = await stepFor(context, entry, ids);
    if (!step.draft && ++invalidCount > mostInvalidPorts)
      throw new Problem('invalid', 'import-mostly-invalid', { limit: mostInvalidPorts }, step.problems);
    drafted.push(step);
    await nextTurn();
  }
  const revision = revisionOf(drafted);
  if (previewed !== undefined && previewed !== revision) throw new Problem('conflict', 'import-outdated');
  const steps =
    preview || !areValid(drafted)
      ? await withForwardingChecked(store.read, drafted)
      : await store.write(async (tx) => {
          const checked = await withForwardingChecked(tx, drafted);
          if (areValid(checked)) for (const step of checked) await apply(tx, context, step);
          return checked;
        });
  return { applied: !preview && areValid(steps), revision, ports: steps.map((step) => rowOf(step, words)) };
};
