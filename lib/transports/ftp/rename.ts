import { asPossiblyLanded } from '../shared/faults';
import type { Control } from './control';
import type { RemoteFolder } from './remote-folder';
import { isDone, type Reply } from './replies';

/** The first half of a rename can be sent early: only `RNTO`, which waits for `ready`, gives the name. */
export async function rename(control: Control, from: string, to: string, ready?: Promise<void>): Promise<Reply> {
  const reply = await control.ask(`RNFR ${from}`);
  if (reply.code !== 350) return { ...reply, code: Math.max(reply.code, 400) };
  await ready;
  if (control.failure) throw control.linkError();
  return control.ask(`RNTO ${to}`).catch(asPossiblyLanded);
}

/** Where a file that is being replaced waits, until the new one has its name. */
export function asidePath(temporary: string): string {
  return temporary.replace(/\.part$/, '.old.part');
}

/** For a server whose rename will not overwrite. The old file is never removed before the new one is in. */
export async function replaceBySteps(
  folder: RemoteFolder,
  control: Control,
  temporary: string,
  path: string,
): Promise<boolean> {
  const aside = asidePath(temporary);
  if (!(await folder.has(control, path)) || !isDone(await rename(control, path, aside))) return false;
  const isReplaced = isDone(await rename(control, temporary, path).catch(asPossiblyLanded));
  await (isReplaced ? control.ask(`DELE ${aside}`) : rename(control, aside, path)).catch(asPossiblyLanded);
  return isReplaced;
}
