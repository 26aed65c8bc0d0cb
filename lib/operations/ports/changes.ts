import { isDeepStrictEqual } from 'node:util';
import type { PortDraft } from '@/db/ports/save';
import { noPgp } from '@/lib/model/pgp';
import type { PortConfig } from '@/lib/model/port';
import { mask } from '@/lib/model/port-types/hidden-parts';
import { isFields } from './merge';

export type PortChange = { path: string; from: unknown; to: unknown };

/** The parts that are compared field by field. All else is one value. */
const sections = new Set([
  'settings',
  'settings.auth',
  'settings.headers',
  'automation',
  'backoffPolicy',
  'alertLimits',
  'pgp',
]);

/** A port that has never used PGP is compared as one with its defaults. */
const withPgp = (config: PortConfig): PortConfig => ({ ...config, pgp: config.pgp ?? noPgp });

function leavesOf(tree: object, prefix = ''): [string, unknown][] {
  return Object.entries(tree).flatMap(([name, value]): [string, unknown][] => {
    const path = prefix + name;
    return sections.has(path) && isFields(value) ? leavesOf(value, `${path}.`) : [[path, value]];
  });
}

function shownLeaves({ config, shown }: PortDraft): Map<string, unknown> {
  const secrets = shown.secretsSet.map((path): [string, unknown] => [`settings.${path}`, mask]);
  return new Map([...leavesOf({ ...withPgp(config), settings: shown.settings }), ...secrets]);
}

/** Secrets are compared, and shown only as masks. */
export function changesBetween(before: PortDraft, after: PortDraft): PortChange[] {
  const [was, is] = [new Map(leavesOf(withPgp(before.config))), new Map(leavesOf(withPgp(after.config)))];
  const [shownBefore, shownAfter] = [shownLeaves(before), shownLeaves(after)];
  return [...new Set([...was.keys(), ...is.keys()])]
    .filter((path) => !isDeepStrictEqual(was.get(path), is.get(path)))
    .map((path) => ({ path, from: shownBefore.get(path) ?? null, to: shownAfter.get(path) ?? null }));
}
