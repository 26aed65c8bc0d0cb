import { Looks } from './looks';
import type { Primitives } from './primitives';

/** A port's folder, or one below it. `path` leads there from the port's: empty, or names with slashes between them. */
export type Directory = { path: string; folder: Primitives; looks: Looks };

export function directoryOf(folder: Primitives, path = ''): Directory {
  return { path, folder, looks: new Looks(folder) };
}

export function pathIn({ path }: Pick<Directory, 'path'>, name: string): string {
  return path ? `${path}/${name}` : name;
}
