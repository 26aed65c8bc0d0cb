import { isDeepStrictEqual } from 'node:util';
import { portsOnHost } from '@/db/scope/lookups';
import type { Db } from '@/db/store/connection';
import type { PortConfig } from '@/lib/model/port';
import { definitionOf, type PortType } from '@/lib/model/port-types';
import type { Settings } from '@/lib/model/port-types/declared';
import type { FieldProblems } from '../validation';

/** Where a port takes or puts files. */
const placeSettings = ['sendPath', 'receivePath', 'movePath', 'url', 'receiveUrl'];
/** Which of the files there it touches. */
const reachSettings = ['fileMask', 'subfolders'];

/** Ports with one account may be able to reach each other's files. */
function accountOf(type: PortType, settings: Settings): string {
  const { folderRoot, host } = definitionOf(type);
  const { type: way, username, clientId } = (settings.auth ?? {}) as Settings;
  return JSON.stringify(folderRoot?.(settings, true) ?? [host(settings), way, username, clientId]).toLowerCase();
}

const placesOf = (settings: Settings): string[] =>
  placeSettings.flatMap((name) => (settings[name] ? `/${settings[name]}/`.replace(/[/\\]+/g, '/').toLowerCase() : []));

function overlap(one: Settings, other: Settings): boolean {
  return placesOf(one).some((a) => placesOf(other).some((b) => a.startsWith(b) || b.startsWith(a)));
}

/** An import asks about one host many times. */
const hiddenByCall = new WeakMap<object, Map<string, Settings[]>>();

async function hiddenOnHost(call: object, db: Db, { type, settings }: PortConfig): Promise<Settings[]> {
  const where = { type, host: definitionOf(type).host(settings) };
  const byHost = hiddenByCall.get(call) ?? new Map<string, Settings[]>();
  const key = JSON.stringify(where);
  if (!byHost.has(key)) {
    const visible = new Set((await portsOnHost(db, where)).map(({ id }) => id));
    const all = await portsOnHost(db.unscoped ?? db, where);
    byHost.set(
      key,
      all.flatMap(({ id, shown }) => (visible.has(id) ? [] : [shown.settings])),
    );
  }
  hiddenByCall.set(call, byHost);
  return byHost.get(key) ?? [];
}

/**
 * On an account that a hidden port uses, a port cannot be pointed anywhere new: paths do not tell whether two folders
 * are one, given links and home folders. Where their folders overlap, its choice of files is fixed too.
 */
export async function sharedPlaceProblems(
  call: object,
  db: Db,
  config: PortConfig,
  saved?: PortConfig,
): Promise<FieldProblems> {
  const [settings, before] = [config.settings as Settings, saved?.settings as Settings | undefined];
  const account = accountOf(config.type, settings);
  const isNewAccount = !before || accountOf(config.type, before) !== account;
  const differs = (name: string): boolean => !isDeepStrictEqual(settings[name], before?.[name]);
  const moved = placeSettings.filter((name) => settings[name] && (isNewAccount || differs(name)));
  const widened = reachSettings.filter(differs).map((name) => `settings.${name}`);
  if (config.automation.nameTemplate !== (saved?.automation.nameTemplate ?? null))
    widened.push('automation.nameTemplate');
  if (moved.length + widened.length === 0) return {};

  const others = (await hiddenOnHost(call, db, config)).filter((other) => accountOf(config.type, other) === account);
  const refused = [
    ...(others.length > 0 ? moved.map((name) => `settings.${name}`) : []),
    ...(moved.length === 0 && others.some((other) => overlap(settings, other)) ? widened : []),
  ];
  return Object.fromEntries(refused.map((path) => [path, { code: 'place-outside-scope' }]));
}
