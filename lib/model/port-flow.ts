import { type Naming, namingOf } from './name-template';
import { type Pgp, unwrapsIncoming, wrapsOutgoing } from './pgp';
import type { Automation, Route } from './port';
import { definitionOf, type PortType } from './port-types';

/** Two folders with one `key` are the same. Two with different keys may still be, through a link or another host name. */
export type Folder = { key: string; type: PortType; host: string; name: string };

/** Where a port takes files from, and where they go. An HTTP port has no folders. */
export type PortFlow = {
  id: string;
  target: Folder | null;
  source: Folder | null;
  fileMask: string;
  deletes: boolean;
  isScheduled: boolean;
  entersSubfolders: boolean;
  routes: Route[];
  forwardTo: string | null;
  /** PGP takes its extension off before the routes see a name. */
  unwraps: boolean;
  naming: Naming;
};

function folderOf(type: PortType, settings: Record<string, unknown>, path: unknown): Folder | null {
  const { folderRoot, host } = definitionOf(type);
  if (!folderRoot || typeof path !== 'string' || path === '') return null;
  const parts: string[] = [];
  for (const part of path.split(/[/\\]/)) {
    if (part === '..' && parts.length > 0) parts.pop();
    else if (part !== '' && part !== '.') parts.push(part);
  }
  const key = JSON.stringify([type, folderRoot(settings, path.startsWith('/')), parts]);
  return { key, type, host: host(settings), name: parts.at(-1) ?? '' };
}

/** The settings need no secrets. */
export function flowOf(port: {
  id: string;
  type: PortType;
  settings: Record<string, unknown>;
  automation: Automation;
  pgp?: Pgp;
}): PortFlow {
  const { id, type, settings, automation, pgp } = port;
  const nameTemplate = automation.nameTemplate || (wrapsOutgoing(pgp) ? '{name}.pgp' : null);
  return {
    id,
    target: folderOf(type, settings, settings.sendPath),
    source: folderOf(type, settings, settings.receivePath),
    fileMask: String(settings.fileMask),
    deletes: settings.afterReceive === 'delete' || settings.afterReceive === 'move',
    isScheduled: automation.receiveSchedule !== null,
    entersSubfolders: settings.subfolders === true,
    // In one form, whether they were stored or have just been checked.
    routes: automation.routes.map(({ mask, contains, to }) => ({ mask, contains, to })),
    forwardTo: automation.forwardTo,
    unwraps: unwrapsIncoming(pgp),
    naming: namingOf(type, { ...automation, nameTemplate }),
  };
}
