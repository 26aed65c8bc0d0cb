import { valueAt as valueAtKeys } from '@/lib/model/port-types/declared';

/** What the user has changed, by dotted path. Laid over the live port, so that an update never loses typing. */
export type Edits = Record<string, unknown>;

type Tree = Record<string, unknown>;

export function valueAt(tree: unknown, path: string): unknown {
  return valueAtKeys(tree, path.split('.'));
}

export function isSameValue(left: unknown, right: unknown): boolean {
  // JSON would write NaN, which is a box that holds no number, as the null of an empty one.
  const spell = (value: unknown): string =>
    JSON.stringify(value ?? null, (_, part) => (Number.isNaN(part) ? 'NaN' : part));
  return spell(left) === spell(right);
}

/** Without the edits at the path and below it. */
export function withoutPath<Value>(byPath: Record<string, Value>, path: string): Record<string, Value> {
  return Object.fromEntries(Object.entries(byPath).filter(([key]) => !isWithin(key, path)));
}

export function isWithin(path: string, parentPath: string): boolean {
  return path === parentPath || path.startsWith(`${parentPath}.`);
}

/** The edits as the nested patch that a save takes. */
export function patchOf(edits: Edits): { settings?: Tree } & Tree {
  const patch: Tree = {};
  for (const [path, value] of Object.entries(edits)) {
    const keys = path.split('.');
    const name = keys.pop() as string;
    let branch = patch;
    for (const key of keys) {
      branch[key] ??= {};
      branch = branch[key] as Tree;
    }
    branch[name] = value;
  }
  return patch;
}

/** The reverse of `patchOf`. */
export function editsOf(patch: unknown, parentPath: string): Edits {
  const entries = Object.entries(patch ?? {}).flatMap(([name, value]): [string, unknown][] => {
    const path = `${parentPath}.${name}`;
    return typeof value === 'object' ? Object.entries(editsOf(value, path)) : [[path, value]];
  });
  return Object.fromEntries(entries);
}

function withMembersMerged(mine: Tree, base: Tree, theirs: Tree): Tree {
  const names = new Set([...Object.keys(theirs), ...Object.keys(mine)]);
  const entries = [...names].map((name) => [name, mine[name] === base[name] ? theirs[name] : mine[name]]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** Headers and host keys are saved whole, so what someone else added or removed meanwhile is carried into the edits. */
export function rebased(edits: Edits, base: unknown, theirs: unknown): Edits {
  function merged(path: string, mine: unknown): unknown {
    const versions = [mine, valueAt(base, path), valueAt(theirs, path)];
    if (path === 'settings.headers') return withMembersMerged(...(versions as [Tree, Tree, Tree]));
    if (path !== 'settings.hostKeys') return mine;
    const sets = (versions as string[][]).map((keys) => Object.fromEntries(keys.map((key) => [key, true])));
    return Object.keys(withMembersMerged(...(sets as [Tree, Tree, Tree])));
  }
  return Object.fromEntries(Object.entries(edits).map(([path, mine]) => [path, merged(path, mine)]));
}

/** Empty is "not set". What is no number stays text, so that it is kept on screen and refused beside its field. */
export function numberOrText(typed: string): number | string | null {
  const tidy = typed.normalize('NFKC').trim();
  if (tidy === '') return null;
  return /^\d{1,15}$/.test(tidy) ? Number(tidy) : typed;
}
