import { endpointOf, requirePort } from '@/db/ports/load';
import { knownSources } from '@/db/queue/sources';
import type { Db } from '@/db/store/connection';
import { withGlobalProxy } from '@/lib/engine/connections/global-proxy';
import { logInBriefly } from '@/lib/engine/connections/logins';
import { withSharedKey } from '@/lib/engine/connections/shared-key';
import { isoOrNull } from '@/lib/model/iso-time';
import { hasSetting } from '@/lib/model/port-types';
import { Problem } from '@/lib/model/problem';
import { TransportError } from '@/lib/model/transport-error';
import { transportFor } from '@/lib/transports';
import type { ConnectOptions, Source } from '@/lib/transports/transport';
import type { Handler } from '../context';
import { refuseMissingSettings } from './missing-settings';

type Tally = { count: number; bytes: number; oldest: number | null };

async function addNewFiles(tally: Tally, db: Db, portId: string, source: Source): Promise<void> {
  for await (const batch of source.list(() => {})) {
    const known = await knownSources(
      db,
      portId,
      batch.map(({ key }) => key),
    );
    for (const { key, version, size, modifiedAt } of batch) {
      const last = known.get(key);
      if (last?.version === version && last.state !== 'failing') continue;
      tally.count += 1;
      tally.bytes += size ?? 0;
      if (modifiedAt !== null) tally.oldest = Math.min(modifiedAt, tally.oldest ?? modifiedAt);
    }
  }
}

/** It is no run: it records nothing, and neither counts towards backoff nor ends it. */
export const countSourceFiles: Handler<'countSourceFiles'> = async (context, { id }) => {
  const { store, words, signal = new AbortController().signal } = context;
  const port = await requirePort(store.read, id);
  if (!port.canReceive) throw new Problem('conflict', 'port-cannot-receive', { id });
  // To ask a URL is to download its file, which it may hand out only once.
  if (!hasSetting(port.type, 'receivePath')) throw new Problem('conflict', 'source-not-listable', { id });
  refuseMissingSettings(port);

  const endpoint = await withGlobalProxy(store, await withSharedKey(store, endpointOf(store.vault, port)));
  const transport = await transportFor(port.type);
  const options: ConnectOptions = {
    portId: id,
    direction: 'receive',
    timeoutMs: port.options.automation.timeoutSeconds * 1000,
    concurrency: 1,
    forbiddenDirectory: store.dataDir,
    signal,
  };
  const tally: Tally = { count: 0, bytes: 0, oldest: null };
  try {
    await logInBriefly(endpoint, options, async () => {
      const source = await transport.openSource(endpoint.settings, options);
      signal.addEventListener('abort', () => source.close());
      await addNewFiles(tally, store.read, id, source).finally(() => source.close());
    });
  } catch (error) {
    if (signal.aborted) return { files: null };
    if (!(error instanceof TransportError)) throw error;
    return { files: null, cause: words.cause(error.cause) };
  }
  return { files: { count: tally.count, bytes: tally.bytes, oldestAt: isoOrNull(tally.oldest) } };
};
