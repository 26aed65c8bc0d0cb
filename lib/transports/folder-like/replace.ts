import { asPossiblyLanded } from '../shared/faults';
import type { Target } from './final-name';
import { isPresent } from './looks';
import type { Primitives, Refusal } from './primitives';

export type Renaming = Target & { folder: Required<Pick<Primitives, 'rename'>> };

/** Where a file that is being replaced waits, until the new one has its name. */
export function asideName(temporary: string): string {
  return temporary.replace(/\.part$/, '.old.part');
}

/** For a server that has refused to rename over a file. The old file is never removed before the new one is in. */
export async function replaceBySteps(
  { folder, looks }: Renaming,
  temporary: string,
  name: string,
  refusal: Refusal,
): Promise<void> {
  const old = await looks.at(name);
  if (isPresent(old) && old.kind === 'folder') throw folder.error('name-taken', name);
  const aside = asideName(temporary);
  if (old === 'absent' || (await folder.rename(name, aside, { replaces: false }))) throw refusal;
  const second = await folder.rename(temporary, name, { replaces: false }).catch(asPossiblyLanded);
  await (second ? folder.rename(aside, name, { replaces: false }) : folder.remove(aside)).catch(asPossiblyLanded);
  if (second) throw second;
}
