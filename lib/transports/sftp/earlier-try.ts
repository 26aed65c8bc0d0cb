import type { SftpSettings } from '@/lib/model/port-types/sftp';
import { candidateNames } from '../shared/names';
import { beginsFile } from '../shared/same-bytes';
import type { OutgoingFile } from '../transport';
import { download } from './download';
import type { RemoteFolder } from './remote-folder';
import { Refusal } from './replies';

/** What an earlier try left under a final name: the whole file or, without temporary names, its beginning. */
export async function findEarlierTry(
  folder: RemoteFolder,
  file: OutgoingFile,
  settings: SftpSettings,
): Promise<{ name: string; isWhole: boolean } | null> {
  let begun: string | null = null;
  for (const name of candidateNames(file, settings.ifExists)) {
    const path = folder.pathOf(name);
    const found = await folder.client.lstat(path);
    if (found instanceof Refusal) break;
    const { size, kind } = found;
    if (size === null || (kind ?? 'file') !== 'file' || (size !== file.size && settings.temporaryName)) continue;
    if (!(await beginsFile(file, size, () => download(folder, path, size)))) continue;
    if (size === file.size) return { name, isWhole: true };
    begun = name;
  }
  return begun === null ? null : { name: begun, isWhole: false };
}
