import { createHash } from 'node:crypto';
import { loadPort, requirePort } from '@/db/ports/load';
import { insertPort, savePort } from '@/db/ports/save';
import { appendAudit } from '@/db/records/append';
import type { Tx } from '@/db/store/connection';
import type { Words } from '@/lib/i18n/words';
import { Problem } from '@/lib/model/problem';
import { changeDetails } from '../activity/change-details';
import type { Context, Handler } from '../context';
import { fieldTexts } from '../failure';
import { holding } from './hold-port';
import { openCsv } from './import/csv-file';
import { entriesOf } from './import/json-file';
import { actionOf, draftSteps, letOthersIn, type Row, type Step, withForwardingChecked } from './import/steps';
import { isSameRevision } from './save-port';

const holdMs = 365 * 86_400_000;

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

/** A hold is set in the commit that creates its port, so that the port cannot run first. */
async function applyAll(tx: Tx, context: Context, steps: Step[], holdsNewPorts: boolean): Promise<void> {
  const until = new Date(tx.now + holdMs).toISOString();
  const hold = holdsNewPorts && holding(context, { until, reason: context.words.t('portImport.holdReason') });
  for (const [index, step] of steps.entries()) {
    await apply(tx, context, step);
    if (hold && !step.seen) await hold(tx, await requirePort(tx, step.id));
    await letOthersIn(index + 1);
  }
}

const areValid = (steps: Step[]): boolean => steps.every((step) => actionOf(step) !== 'invalid');

/** Changes when any of the file's ports is created, saved or deleted. */
function revisionOf(steps: Step[]): string {
  const stored = steps.map(({ id, seen }) => [id, seen?.seq, seen?.revision]);
  return createHash('sha256').update(JSON.stringify(stored)).digest('hex').slice(0, 16);
}

function rowOf(step: Step, words: Words): Row {
  const { id, row, seen, draft, changes, problems } = step;
  const missingSettings = draft?.missing ?? [];
  const isFirstReceive = !seen || (!seen.options.automation.receiveSchedule && seen.state.lastReceivedAt === null);
  return {
    id,
    row,
    action: actionOf(step),
    changes,
    missingSettings,
    needsSecret: missingSettings.length > 0,
    startsReceiving: isFirstReceive && Boolean(draft?.config.automation.receiveSchedule),
    problems: fieldTexts(problems, words),
  };
}

export const importPorts: Handler<'importPorts'> = async (context, input) => {
  const { store, words } = context;
  const { text, preview } = input;
  const csv = input.format === 'csv' ? await openCsv(text, input.columns) : undefined;
  const columns = csv?.columns;
  if (input.columnsOnly) return { applied: false, revision: '', columns, ports: [] };
  const drafted = await draftSteps(context, csv ? await csv.entries() : entriesOf(text).map((entry) => ({ entry })));
  const revision = revisionOf(drafted);
  if (input.revision !== undefined && input.revision !== revision) throw new Problem('conflict', 'import-outdated');
  const steps =
    preview || !areValid(drafted)
      ? await withForwardingChecked(store.read, drafted)
      : await store.write(async (tx) => {
          const checked = await withForwardingChecked(tx, drafted);
          if (areValid(checked)) await applyAll(tx, context, checked, input.hold);
          return checked;
        });
  return { applied: !preview && areValid(steps), revision, columns, ports: steps.map((step) => rowOf(step, words)) };
};
