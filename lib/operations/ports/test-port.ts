import { resolveByTest } from '@/db/incidents/track';
import { loadPort, portNotFound } from '@/db/ports/load';
import { withGlobalProxy } from '@/lib/engine/connections/global-proxy';
import { logInBriefly } from '@/lib/engine/connections/logins';
import { withSharedKey } from '@/lib/engine/connections/shared-key';
import { type Stage, stages } from '@/lib/model/cause';
import type { OutputOf } from '@/lib/model/contract';
import { automationSchema } from '@/lib/model/port';
import { definitionOf } from '@/lib/model/port-types';
import { Problem } from '@/lib/model/problem';
import { TransportError } from '@/lib/model/transport-error';
import { transportFor } from '@/lib/transports';
import type { TestOptions } from '@/lib/transports/transport';
import type { Handler } from '../context';
import { invalidInput, refuseIfAny } from '../validation';
import { checkEndpoint } from './check-endpoint';
import { draftOf } from './draft';

type StageResult = OutputOf<'testPort'>['stages'][number];

function withFailure(results: StageResult[], planned: Stage[], stoppedAt: Stage): StageResult[] {
  const isAfter = (stage: Stage): boolean => stages.indexOf(stage) > stages.indexOf(stoppedAt);
  return [
    ...results.filter(({ stage }) => stage !== stoppedAt && !isAfter(stage)),
    { stage: stoppedAt, result: 'failed' },
    ...planned.filter(isAfter).map((stage) => ({ stage, result: 'not-reached' as const })),
  ];
}

export const testPort: Handler<'testPort'> = async (context, { id, type: givenType, settings }) => {
  const { store, words } = context;
  const port = id ? await loadPort(store.read, id) : undefined;
  const type = givenType ?? port?.type;
  if (!type) throw id ? portNotFound(id) : invalidInput({ type: { code: 'required' } });
  const { value: endpoint, problems } = await checkEndpoint(
    context,
    { type, settings },
    { saved: port && draftOf(store, port) },
  );
  if (problems) throw invalidInput(problems);
  refuseIfAny(Object.fromEntries(endpoint.missing.map((path) => [path, { code: 'setting-missing' }])));
  const { host, canSend, canReceive } = definitionOf(type);
  if (![host, canSend, canReceive].some((has) => has(endpoint.settings)))
    throw new Problem('conflict', 'nothing-to-test');

  const { timeoutSeconds } = port?.options.automation ?? automationSchema.parse({});
  const begun: Stage[] = [];
  const unchecked = new Map<Stage, string | undefined>();
  const hints = new Set<string>();
  const results = (): StageResult[] =>
    stages
      .filter((stage) => begun.includes(stage))
      .map((stage) =>
        unchecked.has(stage)
          ? { stage, result: 'not-checked', detail: unchecked.get(stage) }
          : { stage, result: 'passed' },
      );
  const options: TestOptions = {
    timeoutMs: timeoutSeconds * 1000,
    forbiddenDirectory: store.dataDir,
    signal: context.signal ?? new AbortController().signal,
    onStage: (stage) => begun.push(stage),
    onUnchecked: (stage, detail) => unchecked.set(stage, detail),
    onHint: (hint) => hints.add(words.t(`ports.test.hints.${hint}`)),
  };
  const transport = await transportFor(type);
  try {
    const login = await withGlobalProxy(store, await withSharedKey(store, endpoint));
    await logInBriefly(login, options, () => transport.test(login.settings, options));
    if (port && !settings && unchecked.size === 0) await resolveByTest(store, port.id);
    return { ok: true, stages: results(), ...(hints.size > 0 && { hints: [...hints] }) };
  } catch (error) {
    if (context.signal?.aborted) return { ok: false, stages: [] };
    if (!(error instanceof TransportError)) throw error;
    // A proxy looks up the name itself.
    const planned = definitionOf(type)
      .stages(endpoint.settings)
      .filter((stage) => stage !== 'name' || !begun.includes('proxy'));
    return {
      ok: false,
      cause: words.cause(error.cause),
      stages: withFailure(results(), planned, begun.at(-1) ?? planned[0] ?? 'name'),
    };
  }
};
