import type { RemoteFolder } from './remote-folder';
import { Refusal } from './replies';

/** Where a file that is being replaced waits, until the new one has its name. */
export function asidePath(temporaryPath: string): string {
  return temporaryPath.replace(/\.part$/, '.old.part');
}

/** Renames over a file on a server whose rename will not. The old file is never removed before the new one is in. */
export async function replaceBySteps(folder: RemoteFolder, temporary: string, path: string): Promise<void> {
  const { client } = folder;
  const refusal = await client.rename(temporary, path);
  if (!refusal) return;
  const old = await client.lstat(path);
  if (!(old instanceof Refusal) && old.kind === 'folder') throw client.link.error({ code: 'name-taken', path });
  const aside = asidePath(temporary);
  if (refusal.isMissing || (await client.rename(path, aside))) return folder.fail(refusal, path);
  const secondRefusal = await client.rename(temporary, path);
  await (secondRefusal ? client.rename(aside, path) : client.remove(aside));
  if (secondRefusal) await folder.fail(secondRefusal, path);
}
