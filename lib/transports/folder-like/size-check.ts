import type { OutgoingFile } from '../transport';
import { compare } from './compare';
import type { Target } from './final-name';
import { isPresent } from './looks';
import type { Look } from './primitives';

/**
 * Makes sure that the server has kept all of a file that it has confirmed, or removes it and throws `incomplete`.
 * Answers false if the server gives no way to tell.
 */
export async function checkSize(target: Target, name: string, file: OutgoingFile, first: Look): Promise<boolean> {
  const { folder, looks } = target;
  let size = sizeOf(first);
  if (size === null) size = sizeOf(await looks.inListing(name));
  // A server that works on several requests at once may have looked too early.
  else if (size !== file.size) size = sizeOf(await looks.at(name)) ?? size;
  if (size === null || size === file.size) return size !== null;
  // The size may be what is wrong, as on a server that encrypts or converts what it stores.
  if ((await compare(target, name, file).catch(() => null)) === 'whole') return true;
  await folder.remove(name).catch(() => {});
  throw folder.error('incomplete', name, `${size} / ${file.size}`);
}

export function hasSize(look: Look, { size }: OutgoingFile): boolean {
  return sizeOf(look) === size;
}

function sizeOf(look: Look): number | null {
  return isPresent(look) ? look.size : null;
}
