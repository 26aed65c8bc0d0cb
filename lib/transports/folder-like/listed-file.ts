import type { SourceFile } from '../transport';
import { readClaimName } from './claim-names';
import { type Directory, pathIn } from './directory';
import type { Entry, Facts } from './primitives';

export type ListedFile = SourceFile &
  Pick<Entry, 'tag'> & {
    directory: Directory;
    /** Its name in that directory now: its own, or a claim name. */
    storedName: string;
    /** What the server said of it once it had been read, which can differ from what its listing says. */
    read?: { at: number; facts: Facts | null };
    /** Set if the look that followed its read found nothing, so that the read could not be checked. */
    calledAbsent?: { readBytes: number };
    trigger?: Trigger;
  };

/** Several files can share one trigger. It is claimed with the first, and removed with the last. */
export type Trigger = { file: ListedFile; waitingFiles: number; claiming?: Promise<void> };

export function listedFile(directory: Directory, entry: Entry): ListedFile {
  const { name: storedName, version, size, modifiedAt, precisionMs, changeMark, isWhole, tag } = entry;
  return {
    name: readClaimName(storedName)?.name ?? storedName,
    folder: directory.path,
    key: pathIn(directory, storedName),
    directory,
    storedName,
    version,
    size,
    modifiedAt,
    precisionMs,
    changeMark,
    isWhole,
    tag,
  };
}

export function noteRenamed(file: ListedFile, storedName: string): void {
  file.storedName = storedName;
  file.key = pathIn(file.directory, storedName);
}

export function isClaimed({ name, storedName }: ListedFile): boolean {
  return storedName !== name;
}

/** What the server said when the file was read, and from its listing whatever it did not say then. */
export function versionRead(file: ListedFile): Omit<Facts, 'kind'> {
  const facts = file.read?.facts;
  return {
    size: facts?.size ?? file.size,
    modifiedAt: facts?.modifiedAt ?? file.modifiedAt,
    tag: facts?.tag ?? file.tag,
  };
}
