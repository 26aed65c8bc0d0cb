import type { KeyNeed } from './key';
import { pgpKeyNeeds } from './pgp';
import type { PortConfig } from './port';
import { declaredFields, valueAt } from './port-types/declared';

/** `path` is dotted, such as `pgp.encryptTo` or `settings.sshKey`. */
export type KeyUse = { id: string; path: string };

/** Every key that a port names. A port type adds its own by giving a setting the `key` trait. */
export function keyUsesOf(config: PortConfig): (KeyUse & { need: KeyNeed })[] {
  const settings = declaredFields(config.type, config.settings).flatMap(({ path, traits }) =>
    traits.key ? [{ path: ['settings', ...path], need: traits.key }] : [],
  );
  const pgp = Object.entries(pgpKeyNeeds).map(([name, need]) => ({ path: ['pgp', name], need }));
  return [...settings, ...pgp].flatMap(({ path, need }) =>
    [valueAt(config, path) || []].flat().map((id) => ({ id: id as string, path: path.join('.'), need })),
  );
}
