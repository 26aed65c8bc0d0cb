import { access } from 'node:fs/promises';
import { TransportError } from '@/lib/model/transport-error';
import { candidateNames } from '../shared/names';
import { payloadChunks } from '../shared/payload-chunks';
import { beginsFile } from '../shared/same-bytes';
import type { OutgoingFile } from '../transport';
import { type Control, Refused } from './control';
import type { RemoteFolder } from './remote-folder';
import { beginTransfer, readAll, writeAll } from './transfer';

/** Writes a whole file to `path` and checks its size, or removes what it began. Resolves with the server's reply. */
export async function upload(
  folder: RemoteFolder,
  control: Control,
  file: OutgoingFile,
  path: string,
  onBegun?: () => void,
): Promise<string> {
  const { content, size } = file;
  // So that contents that are missing here cost the partner nothing.
  if ('path' in content) await access(content.path);
  const transfer = await beginTransfer(control, `STOR ${path}`, path).catch((error) => folder.explain(control, error));
  onBegun?.();
  try {
    const reply = await writeAll(transfer, 'bytes' in content ? [content.bytes] : payloadChunks(content, file));
    const storedSize = (await folder.sizeOf(control, path)) ?? size;
    if (storedSize === size) return control.quote(reply.text);
    throw new TransportError({
      code: 'incomplete',
      host: control.server.host,
      path,
      detail: `${storedSize} / ${size}`,
    });
  } catch (error) {
    await control.ask(`DELE ${path}`).catch(() => {});
    throw error;
  }
}

/** What an earlier try left under a final name: the whole file or, without temporary names, its beginning. */
export async function findEarlierTry(
  folder: RemoteFolder,
  control: Control,
  file: OutgoingFile,
  settings: { ifExists: 'fail' | 'overwrite' | 'rename'; temporaryName: boolean },
): Promise<{ path: string; isWhole: boolean } | null> {
  let begun: string | null = null;
  for (const name of candidateNames(file, settings.ifExists)) {
    const path = folder.pathOf(name);
    const size = await folder.sizeOf(control, path);
    if (size === null) break;
    if (size !== file.size && settings.temporaryName) continue;
    if (!(await beginsFile(file, size, () => download(control, path)))) continue;
    if (size === file.size) return { path, isWhole: true };
    begun = path;
  }
  return begun === null ? null : { path: begun, isWhole: false };
}

/** Yields nothing for an account that may not read. */
async function* download(control: Control, path: string): AsyncGenerator<Buffer> {
  try {
    yield* readAll(await beginTransfer(control, `RETR ${path}`, path));
  } catch (error) {
    if (!(error instanceof Refused) || error.isConnectionFault) throw error;
  }
}
