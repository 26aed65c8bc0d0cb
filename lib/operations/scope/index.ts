import { visiblePortIds } from '@/db/scope/lookups';
import { scopedStore } from '@/db/scope/scoped-store';
import type { Store } from '@/db/store/store';
import type { Actor } from '@/lib/model/actor';
import type { Change, Topic } from '@/lib/model/change';
import type { Caller, OperationName } from '@/lib/model/contract';
import { Problem } from '@/lib/model/problem';
import type { Context } from '../context';
import { maskedAnswer, maskingWords } from './masking';
import { scopeRules } from './rules';

const sharedTopics: Topic[] = ['settings', 'instances', 'access', 'system'];

function storeFor(store: Store, actor: Actor | null): Store {
  return actor?.scope ? scopedStore(store, actor.scope, actor.id) : store;
}

/** For the metrics and the event stream, which call no operation. */
export function storeToWatch(store: Store, { actor }: Caller): Store {
  if (actor?.role === 'uploader') throw new Problem('forbidden', 'uploads-only');
  return storeFor(store, actor);
}

/** The part of a change that the caller may hear of. Null if it was all about hidden ports. */
export async function visibleChange(store: Store, caller: Caller, change: Change): Promise<Change | null> {
  const { read } = storeToWatch(store, caller);
  if (!read.unscoped || change.ports === 'all' || change.ports.length === 0) return change;
  const visible = await visiblePortIds(read);
  const ports = change.ports.filter((id) => visible.has(id));
  if (ports.length > 0) return { ...change, ports };
  const topics = change.topics.filter((topic) => sharedTopics.includes(topic));
  return topics.length > 0 ? { topics, ports } : null;
}

export function refuseUnscopedOperation(name: OperationName, actor: Actor): void {
  if (actor.scope && !scopeRules[name]) throw new Problem('forbidden', 'needs-all-ports');
}

const refuseWrite = (): never => {
  throw new Error('An operation whose scope rule is `reads` tried to write.');
};

type Scoped = {
  context: Context;
  input: unknown;
  mask<Answer>(answer: Answer): Answer;
};

/** How an operation runs for a caller with a scope. It refuses a target outside that scope. */
export async function withinScope(name: OperationName, whole: Context, input: unknown): Promise<Scoped> {
  const rule = scopeRules[name];
  const store = storeFor(whole.store, whole.actor);
  const visible = await visiblePortIds(store.read);
  const stores = { reads: { ...store, write: refuseWrite }, 'checks-itself': store, 'own-account': whole.store };
  const context = {
    ...whole,
    store: typeof rule === 'string' ? stores[rule] : store,
    words: maskingWords(whole.words, visible),
  };
  if (typeof rule === 'function') await rule(context, input as never);
  return {
    context,
    input: typeof rule === 'object' ? rule.narrow(input as never, visible) : input,
    mask: (answer) => maskedAnswer(answer, visible),
  };
}
