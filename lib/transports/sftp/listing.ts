import { listedName } from '../folder-like/name-encoding';
import type { Entry } from '../folder-like/primitives';
import type { RemoteFolder } from './remote-folder';
import { type FolderEntry, Refusal, statusCodes } from './replies';

const batchSize = 1000;
/** OpenSSH gives 100 names for each request, so requests are made ahead: a few at first, and more as names come. */
const requestsAhead = { first: 8, growth: 3, most: 128 };

export async function* listEntries(folder: RemoteFolder): AsyncGenerator<Entry[]> {
  const batch: Entry[] = [];
  for await (const entries of readEntries(folder)) {
    for (const { name, kind, size, modifiedAt } of entries) {
      const version = modifiedAt === null ? null : `${size}:${modifiedAt}`;
      batch.push({ kind, size, modifiedAt, version, precisionMs: 1000, ...listedName(name, folder.client.link.codec) });
    }
    if (batch.length >= batchSize) yield batch.splice(0);
  }
  yield batch;
}

async function* readEntries(folder: RemoteFolder): AsyncGenerator<FolderEntry[]> {
  const { client, path } = folder;
  const handle = client.expect(await folder.open(() => client.openFolder(path)), path);
  try {
    const requests = Array.from({ length: requestsAhead.first }, () => client.readFolder(handle));
    let hasEnded = false;
    for (let request = requests.shift(); request; request = requests.shift()) {
      const entries = await request;
      if (entries instanceof Refusal) {
        if (!hasEnded && entries.status !== statusCodes.endOfFile) throw client.error(entries, path);
        hasEnded = true;
        continue;
      }
      hasEnded ||= entries.length === 0;
      const more = hasEnded ? 0 : Math.min(requestsAhead.growth, requestsAhead.most - requests.length);
      for (let count = 0; count < more; count++) requests.push(client.readFolder(handle));
      yield entries;
    }
  } finally {
    folder.close(handle);
  }
}
