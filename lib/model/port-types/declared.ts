import { z } from 'zod';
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

function declaredIn(object: z.ZodObject, settings: Settings, parent: string[] = []): Declared[] {
  return Object.entries<z.ZodType>(object.shape).flatMap(([name, schema]) => {
    const path = [...parent, name];
    const inner = schema instanceof z.ZodDefault ? schema.unwrap() : schema;
    if (inner instanceof z.ZodDiscriminatedUnion) {
      const chosen = settings[name] as Settings;
      const variant = (inner.options as z.ZodObject[]).find(({ shape }) => shape.type.value === chosen.type);
      return declaredIn(variant as z.ZodObject, chosen, path);
    }
    const traits = fieldTraits.get(schema);
    return traits ? [{ path, traits }] : [];
  });
}

/** Every field of these settings, with those of the variant that is chosen, such as `auth.token`. */
export function declaredFields(type: PortType, settings: Settings): Declared[] {
  return declaredIn(definitionOf(type).fields, settings);
}
