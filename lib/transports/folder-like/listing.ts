import { maskFilter } from '@/lib/model/file-mask';
import { fileNameSchema } from '@/lib/model/file-name';
import type { LeftOutEntry, LeftOutReason } from '@/lib/model/left-out';
import { asConnectionFault } from '../shared/faults';
import { isUnfinished } from '../shared/names';
import type { SourceFile } from '../transport';
import { readClaimName } from './claim-names';
import { isPresent } from './looks';
import type { Entry, Facts, Primitives } from './primitives';

export type ListedFile = SourceFile &
  Pick<Entry, 'tag'> & {
    /** What the server said of it once it had been read, which can differ from what its listing says. */
    read?: { at: number; facts: Facts | null };
  };

/** Sorts a folder's entries into the files to receive, what is left out for a reason, and what does not fit the mask. */
export async function* listFiles(
  folder: Primitives,
  { fileMask, portMark }: { fileMask: string; portMark: string },
  onLeftOut: (entry: LeftOutEntry) => void,
): AsyncGenerator<ListedFile[]> {
  const fitsMask = maskFilter(fileMask);
  const isWanted = (name: string): boolean => fitsMask(name) || readClaimName(name) !== null;

  /** Null for a file to receive. */
  function reasonFor({ name, kind, problem }: Entry): LeftOutReason | 'unwanted' | null {
    if (problem === 'listing-cut' || problem === 'listing-unreadable') return problem;
    if (kind === 'folder') return name.startsWith('.') ? 'unwanted' : 'subfolder';
    const claim = readClaimName(name);
    const ownName = claim?.name ?? name;
    const isSafe = fileNameSchema.safeParse(ownName).success;
    // Our own claim is taken whatever the mask is now, since nobody else will look for it under that name.
    if (claim?.portMark !== portMark && !fitsMask(isSafe ? ownName : asPlainName(ownName))) return 'unwanted';
    if (problem) return problem;
    if (kind === 'other') return 'not-a-file';
    if (!isSafe) return 'name-unsafe';
    if (claim) return claim.portMark === portMark ? null : 'claimed';
    return isUnfinished(name) ? 'unfinished' : null;
  }

  try {
    for await (const entries of folder.list(isWanted)) {
      const files: ListedFile[] = [];
      const isLacking = (entry: Entry): boolean => lacksFacts(entry) && !reasonFor(entry);
      const described = entries.some(lacksFacts)
        ? await Promise.all(entries.map((entry) => (isLacking(entry) ? completed(folder, entry) : entry)))
        : entries;
      for (const entry of described) {
        const reason = reasonFor(entry);
        if (!reason) files.push({ ...entry, key: entry.name, name: readClaimName(entry.name)?.name ?? entry.name });
        else if (reason !== 'unwanted') onLeftOut({ name: entry.name, reason });
      }
      if (files.length > 0) yield files;
    }
  } catch (error) {
    asConnectionFault(error);
  }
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

/** A mask passes over paths and line breaks, and a name that holds one must be shown all the same. */
function asPlainName(name: string): string {
  return name.replace(/^\.+|[\p{Cc}/\\]/gu, '_');
}
