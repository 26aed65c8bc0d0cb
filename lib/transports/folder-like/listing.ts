import type { LeftOutEntry } from '@/lib/model/left-out';
import { asConnectionFault } from '../shared/faults';
import { type Directory, directoryOf, pathIn } from './directory';
import { type ListedFile, listedFile } from './listed-file';
import { isListingRefusal, isPresent } from './looks';
import type { Entry, Primitives } from './primitives';
import { pairWithTriggers } from './receive-trigger';
import type { Role, Selection } from './selection';

type OnLeftOut = (entry: LeftOutEntry) => void;

const foldersAtOnce = 8;

/** The files to receive, from the port's folder and then from its subfolders, a level at a time. */
export async function* listFiles(
  root: Directory,
  selection: Selection,
  onLeftOut: OnLeftOut,
): AsyncGenerator<ListedFile[]> {
  const found: { parent: Directory; name: string }[] = [];
  const filesIn = (directory: Directory): AsyncGenerator<ListedFile[]> =>
    listDirectory(directory, selection, onLeftOut, (name) => found.push({ parent: directory, name }));

  async function filesBelow({ parent, name }: (typeof found)[number]): Promise<ListedFile[][]> {
    const path = pathIn(parent, name);
    const batches: ListedFile[][] = [];
    try {
      for await (const batch of filesIn(directoryOf(await parent.folder.subfolder(name), path))) batches.push(batch);
    } catch (error) {
      if (!isListingRefusal(error)) throw error;
      // The partner may remove a folder that has been emptied.
      if (error.cause.code !== 'path-missing' || (await parent.looks.at(name)) !== 'absent')
        onLeftOut({ name: path, reason: 'folder-unreadable' });
    }
    return batches;
  }

  try {
    yield* filesIn(root);
    for (let next = 0; next < found.length; ) {
      const group = found.slice(next, next + foldersAtOnce);
      next += group.length;
      yield* (await Promise.all(group.map(filesBelow))).flat();
    }
  } catch (error) {
    asConnectionFault(error);
  }
}

async function* listDirectory(
  directory: Directory,
  selection: Selection,
  onLeftOut: OnLeftOut,
  onFolder: (name: string) => void,
): AsyncGenerator<ListedFile[]> {
  const { folder } = directory;
  const template = selection.settings.receiveTrigger;
  const files: ListedFile[] = [];
  const triggers: ListedFile[] = [];
  const roleOf = (entry: Entry): Role => selection.roleOf(entry, pathIn(directory, entry.name));
  for await (const entries of folder.list(selection.isWanted)) {
    const isLacking = (entry: Entry): boolean => lacksFacts(entry) && roleOf(entry) === 'file';
    const described = entries.some(lacksFacts)
      ? await Promise.all(entries.map((entry) => (isLacking(entry) ? completed(folder, entry) : entry)))
      : entries;
    for (const entry of described) {
      const role = roleOf(entry);
      if (role === 'file') files.push(listedFile(directory, entry));
      else if (role === 'trigger') triggers.push(listedFile(directory, entry));
      else if (role === 'folder') onFolder(entry.name);
      else if (role !== 'unwanted') onLeftOut({ name: pathIn(directory, entry.name), reason: role });
    }
    // A trigger can come anywhere in the listing.
    if (!template && files.length > 0) yield files.splice(0);
  }
  if (template) yield pairWithTriggers(files, triggers, template, selection.fitsMask, onLeftOut);
}

function lacksFacts({ kind, size, version }: Entry): boolean {
  return kind === null || size === null || version === null;
}

/** Every fact of a listing is optional, so what it leaves open is asked for. */
async function completed(folder: Primitives, entry: Entry): Promise<Entry> {
  const look = await folder.stat(entry.name);
  if (!isPresent(look)) return entry;
  const [size, modifiedAt] = [entry.size ?? look.size, entry.modifiedAt ?? look.modifiedAt];
  const version = entry.version ?? (modifiedAt === null ? null : `${size}:${modifiedAt}`);
  return { ...entry, kind: entry.kind ?? look.kind, size, modifiedAt, version };
}
