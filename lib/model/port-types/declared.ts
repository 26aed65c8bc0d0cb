import * as z from 'zod';
import { type FieldTraits, fieldTraits } from './field';
import { definitionOf, type PortType } from './index';

export type Settings = Record<string, unknown>;
export type Declared = { path: string[]; traits: FieldTraits };

export function valueAt(settings: unknown, path: string[]): unknown {
  return path.reduce((branch, name) => (branch as Settings | null | undefined)?.[name], settings);
}

export function holderOf(settings: Settings, path: string[]): [Settings, string] {
  return [valueAt(settings, path.slice(0, -1)) as Settings, path.at(-1) as string];
}

type Member = { name: string; traits?: FieldTraits; variants?: z.ZodObject[] };

/** Cached, because zod's `instanceof` is slow and an import asks a dozen times for each port. */
const membersByObject = new Map<z.ZodObject, Member[]>();

function membersOf(object: z.ZodObject): Member[] {
  const members =
    membersByObject.get(object) ??
    Object.entries<z.ZodType>(object.shape).map(([name, schema]): Member => {
      const inner = schema instanceof z.ZodDefault ? schema.unwrap() : schema;
      if (inner instanceof z.ZodDiscriminatedUnion) return { name, variants: inner.options as z.ZodObject[] };
      return { name, traits: fieldTraits.get(schema) };
    });
  membersByObject.set(object, members);
  return members;
}

function declaredIn(object: z.ZodObject, settings: Settings, parent: string[] = []): Declared[] {
  const declared: Declared[] = [];
  for (const { name, traits, variants } of membersOf(object)) {
    const path = [...parent, name];
    if (traits) declared.push({ path, traits });
    if (!variants) continue;
    const chosen = settings[name] as Settings;
    const variant = variants.find(({ shape }) => shape.type.value === chosen.type);
    declared.push(...declaredIn(variant as z.ZodObject, chosen, path));
  }
  return declared;
}

/** Every field of these settings, with those of the variant that is chosen, such as `auth.token`. */
export function declaredFields(type: PortType, settings: Settings): Declared[] {
  return declaredIn(definitionOf(type).fields, settings);
}
