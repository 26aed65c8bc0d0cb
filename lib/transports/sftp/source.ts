import { asConnectionFault } from '../shared/faults';
import { decodeName, listingFilter } from '../shared/names';
import type { SourceFile } from '../transport';
import { download } from './download';
import type { RemoteFolder } from './remote-folder';
import { type Attributes, type Entry, Refusal, statusCodes } from './replies';

const batchSize = 1000;
/** OpenSSH gives 100 names for each request, so requests are made ahead: a few at first, and more as names come. */
const requestsAhead = { first: 8, growth: 3, most: 128 };

export async function* listFiles(folder: RemoteFolder, fileMask: string): AsyncGenerator<SourceFile[]> {
  const isWanted = listingFilter(fileMask);
  let batch: SourceFile[] = [];
  try {
    for await (const entries of readEntries(folder)) {
      for (const entry of entries) {
        const name = entry.kind === 'file' ? decodeName(entry.name) : null;
        if (name === null || !isWanted(name)) continue;
        batch.push({
          name,
          version: versionOf(entry),
          size: entry.size,
          modifiedAt: entry.modifiedAt,
          precisionMs: 1000,
        });
      }
      if (batch.length < batchSize) continue;
      yield batch;
      batch = [];
    }
  } catch (error) {
    asConnectionFault(error);
  }
  if (batch.length > 0) yield batch;
}

export async function* fetchFile(folder: RemoteFolder, file: SourceFile): AsyncGenerator<Buffer> {
  const { client } = folder;
  const path = folder.pathOf(file.name);
  const outcome = yield* download(folder, path, file.size);
  if (outcome instanceof Refusal) {
    if (!outcome.isMissing) throw client.error(outcome, path);
    await folder.check();
  } else if (!outcome.attributes || isListedVersion(outcome.attributes, file)) {
    if (outcome.bytes === (file.size ?? outcome.bytes)) return;
    const isCutShort = outcome.attributes !== null && outcome.bytes < (file.size ?? 0);
    if (isCutShort) throw client.link.error({ code: 'incomplete', path, detail: `${outcome.bytes} / ${file.size}` });
  }
  throw client.link.error({ code: 'source-changed', path });
}

export async function removeFile(folder: RemoteFolder, file: SourceFile): Promise<void> {
  const { client } = folder;
  const path = folder.pathOf(file.name);
  const found = await client.lstat(path);
  if (found instanceof Refusal ? found.isMissing : !isListedVersion(found, file)) return;
  const refusal = await client.remove(path);
  if (refusal && !refusal.isMissing) throw client.error(refusal, path);
}

async function* readEntries(folder: RemoteFolder): AsyncGenerator<Entry[]> {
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

function versionOf({ size, modifiedAt }: Attributes): string {
  return `${size}:${modifiedAt}`;
}

/** Goes by what the server told both times. */
function isListedVersion(found: Attributes, file: SourceFile): boolean {
  const agree = (now: number | null, listed: number | null): boolean =>
    now === null || listed === null || now === listed;
  return (found.kind ?? 'file') === 'file' && agree(found.size, file.size) && agree(found.modifiedAt, file.modifiedAt);
}
