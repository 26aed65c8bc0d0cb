import { type ManualRun, readRun } from '@/db/runs';
import type { Words } from '@/lib/i18n/words';
import type { RunView } from '@/lib/model/contract/runs';
import { Problem } from '@/lib/model/problem';
import type { Handler } from '../context';

export function runView(
  { seq, portId, kind, state, requestedAt, succeeded, failed, cause }: ManualRun,
  words: Words,
): RunView {
  const view = { id: seq, portId, kind, state, requestedAt: new Date(requestedAt).toISOString(), succeeded, failed };
  return cause ? { ...view, cause: words.cause(cause) } : view;
}

export const getRun: Handler<'getRun'> = async ({ store, words }, { id }) => {
  const run = await readRun(store.read, id);
  if (!run) throw new Problem('not-found', 'run-not-found');
  return runView(run, words);
};
