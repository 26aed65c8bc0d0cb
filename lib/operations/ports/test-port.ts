import { loadPort, portNotFound } from '@/db/ports/load';
import { type Stage, stages } from '@/lib/model/cause';
import type { OutputOf } from '@/lib/model/contract';
import { automationSchema } from '@/lib/model/port';
import { definitionOf, type Endpoint } from '@/lib/model/port-types';
import { Problem } from '@/lib/model/problem';
import { TransportError } from '@/lib/model/transport-error';
import { transportFor } from '@/lib/transports';
import type { Handler } from '../context';
import { invalidInput } from '../validation';
import { checkEndpoint, draftOf } from './draft';

/** Whether a test that stopped would have come to this stage. */
function wouldReach({ type, settings }: Endpoint, stage: Stage): boolean {
  if (type === 'ftp') return stage !== 'secure' || settings.tls !== 'none';
  if (type !== 'http' && type !== 's3') return true;
  const isPlain = /^http:/i.test(type === 's3' ? settings.endpoint : settings.url || settings.receiveUrl);
  return stage === 'secure' ? !isPlain : stage !== 'folder' || type === 's3';
}

function stagesUpTo(endpoint: Endpoint, begun: Stage[]): OutputOf<'testPort'>['stages'] {
  const stoppedAt = stages.indexOf(begun.at(-1) ?? 'name');
  return stages.flatMap((stage, index): OutputOf<'testPort'>['stages'] => {
    if (index === stoppedAt) return [{ stage, result: 'failed' }];
    if (index < stoppedAt) return begun.includes(stage) ? [{ stage, result: 'passed' }] : [];
    return wouldReach(endpoint, stage) ? [{ stage, result: 'not-reached' }] : [];
  });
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
  const { host, canSend, canReceive } = definitionOf(type);
  if (![host, canSend, canReceive].some((has) => has(endpoint.settings)))
    throw new Problem('conflict', 'nothing-to-test');

  const { timeoutSeconds } = port?.options.automation ?? automationSchema.parse({});
  const begun: Stage[] = [];
  try {
    await (await transportFor(type)).test(endpoint.settings, {
      timeoutMs: timeoutSeconds * 1000,
      forbiddenDirectory: store.dataDir,
      signal: new AbortController().signal,
      onStage: (stage) => begun.push(stage),
    });
    return {
      ok: true,
      stages: stages.filter((stage) => begun.includes(stage)).map((stage) => ({ stage, result: 'passed' })),
    };
  } catch (error) {
    if (!(error instanceof TransportError)) throw error;
    return { ok: false, cause: words.cause(error.cause), stages: stagesUpTo(endpoint, begun) };
  }
};
