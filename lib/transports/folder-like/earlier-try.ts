import type { OutgoingFile } from '../transport';
import { compare } from './compare';
import type { Target } from './final-name';
import { isPresent } from './looks';
import { candidateNames } from './names';

/** What an earlier try left under a final name: the whole file or, if `mayBePartial`, its beginning. */
export async function findEarlierTry(
  target: Target,
  file: OutgoingFile,
  mayBePartial: boolean,
): Promise<{ name: string; isWhole: boolean } | null> {
  let begun: string | null = null;
  for (const name of candidateNames(file, target.ifExists)) {
    const look = await target.looks.at(name);
    if (!isPresent(look)) break;
    // A mailbox removes what is read, so only a file that may be ours is.
    const size = look.size ?? file.size;
    if ((look.kind ?? 'file') !== 'file' || size > file.size || (size < file.size && !mayBePartial)) continue;
    const likeness = await compare(target, name, file);
    if (likeness === 'whole') return { name, isWhole: true };
    if (likeness === 'beginning' && mayBePartial) begun = name;
  }
  return begun === null ? null : { name: begun, isWhole: false };
}
