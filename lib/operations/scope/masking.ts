import type { Words } from '@/lib/i18n/words';
import type { Agent } from '@/lib/model/actor';
import { mask } from '@/lib/model/port-types/hidden-parts';
import type { Phrase } from '@/lib/model/problem';

// A visible row can name a hidden port: one that it routes to, or that a file came from. Such an id becomes a mask.

type Visible = Set<string>;
type Fields = Record<string, unknown>;

const shownId = (id: string, visible: Visible): string => (visible.has(id) ? id : mask);

const shownAgent = (agent: Agent, visible: Visible): Agent =>
  agent.kind === 'port' ? { ...agent, name: shownId(agent.name, visible) } : agent;

/** The values that hold the ids of other ports, in any phrase and in particular ones. */
const listValues = ['ports', 'route'];
const valueByCode: Record<string, string> = {
  'source-shared': 'id',
  'as2-names-taken': 'id',
  'port-duplicated': 'from',
};

function shownPhrase({ code, values }: Phrase, visible: Visible): Phrase {
  const shown = { ...values };
  for (const name of [...listValues, valueByCode[code] ?? '']) {
    const ids = shown[name];
    if (typeof ids === 'string') shown[name] = ids.replace(/[^\s,→…]+/g, (id) => shownId(id, visible));
  }
  return { code, values: shown };
}

/** Masks ids before they are put into a sentence, so that a search of the sentences cannot find them either. */
export function maskingWords(words: Words, visible: Visible): Words {
  const overrides: Pick<Words, 'phrase' | 'agent'> = {
    phrase: (namespace, phrase) => words.phrase(namespace, shownPhrase(phrase, visible)),
    agent: (agent) => words.agent(shownAgent(agent, visible)),
  };
  return Object.assign(Object.create(words), overrides);
}

function shownField(name: string, value: unknown, visible: Visible): unknown {
  if (name === 'forwardTo' && typeof value === 'string') return shownId(value, visible);
  if ((name === 'to' || name === 'forwarders') && Array.isArray(value))
    return value.map((item) => (typeof item === 'string' ? shownId(item, visible) : maskedAnswer(item, visible)));
  return maskedAnswer(value, visible);
}

export function maskedAnswer<Answer>(answer: Answer, visible: Visible): Answer {
  if (Array.isArray(answer)) return answer.map((item) => maskedAnswer(item, visible)) as Answer;
  if (answer?.constructor !== Object) return answer;
  const fields = answer as Fields;
  if (fields.kind === 'port' && typeof fields.name === 'string') return shownAgent(fields as Agent, visible) as Answer;
  // An import's change has values of any setting under `to`, and only those that the caller gave.
  if ('path' in fields && 'from' in fields) return answer;
  const shown: Fields = Object.fromEntries(
    Object.entries(fields).map(([name, value]) => [name, shownField(name, value, visible)]),
  );
  if ((shown.queuedBy as Agent | undefined)?.name === mask) shown.origin = null;
  return shown as Answer;
}
