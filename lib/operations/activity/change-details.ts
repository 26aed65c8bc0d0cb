import { isDeepStrictEqual } from 'node:util';
import { mask } from '@/lib/model/port-types/hidden-parts';
import type { Values } from '@/lib/model/problem';

/** A secret's values are masks. */
export type FieldChange = { path: string; from: unknown; to: unknown };

/** Longer ones, such as certificates, are named without their values. */
const maxValueLength = 4000;

/** The audit log's details for these changes. `values` has an old and a new value for each path of `fields`. */
export function changeDetails(changes: FieldChange[]): Values {
  const values = changes.map(({ from, to }) => {
    const text = JSON.stringify([from, to]);
    return text.length > maxValueLength || text.includes('-----BEGIN') ? null : [from, to];
  });
  return { fields: changes.map(({ path }) => path).join(', '), values: JSON.stringify(values) };
}

export function changesOfFields(before: object, after: object, secrets: string[] = []): FieldChange[] {
  const [was, is] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
  const shown = (path: string, value: unknown): unknown => (value && secrets.includes(path) ? mask : (value ?? null));
  return [...new Set([...was.keys(), ...is.keys()])]
    .filter((path) => !isDeepStrictEqual(was.get(path), is.get(path)))
    .map((path) => ({ path, from: shown(path, was.get(path)), to: shown(path, is.get(path)) }));
}
