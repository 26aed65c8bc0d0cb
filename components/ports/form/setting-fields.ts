import * as z from 'zod';
import { definitionOf, hasSetting, type PortType } from '@/lib/model/port-types';
import { type FieldTraits, fieldTraits } from '@/lib/model/port-types/field';
import type { Edits } from './edits';

type Described = FieldTraits & {
  type?: string | string[];
  default?: unknown;
  enum?: string[];
  const?: string;
  anyOf?: Described[];
  oneOf?: Described[];
  properties?: Record<string, Described>;
};

type Shape =
  | { kind: 'text' | 'number' | 'switch' }
  | { kind: 'choice'; options: string[] }
  /** An object whose `type` decides which other fields it has. */
  | { kind: 'variant'; variants: Record<string, SettingField[]> };

export type SettingField = Shape & {
  /** From the port, as field errors name it: `settings.auth.token`. */
  path: string;
  traits: FieldTraits;
  /** Undefined for a setting that must be given. */
  defaultValue: unknown;
};

/** What the form shows for a port type, read from the declaration of its settings. */
export function settingFieldsOf(type: PortType): SettingField[] {
  const described = z.toJSONSchema(definitionOf(type).fields, { metadata: fieldTraits, unrepresentable: 'any' });
  return fieldsOf(described as unknown as Described, 'settings');
}

/** The fields, and those of each of their variants. */
export function withVariants(fields: SettingField[]): SettingField[] {
  return fields.flatMap((field) => [field, ...(field.kind === 'variant' ? Object.values(field.variants).flat() : [])]);
}

/** Without the settings of other types, which a new port's form keeps in case their type is chosen again. */
export function editsFor(type: PortType, edits: Edits): Edits {
  const applies = ([part, name = '']: string[]): boolean => part !== 'settings' || hasSetting(type, name);
  return Object.fromEntries(Object.entries(edits).filter(([path]) => applies(path.split('.'))));
}

function fieldsOf(object: Described, parentPath: string): SettingField[] {
  return Object.entries(object.properties ?? {})
    .filter(([, described]) => described.group)
    .map(([name, described]) => {
      const path = `${parentPath}.${name}`;
      return { ...shapeOf(described, path), path, traits: described, defaultValue: described.default };
    });
}

function shapeOf(described: Described, path: string): Shape {
  if (described.oneOf) {
    const variants = described.oneOf.map((variant) => [variant.properties?.type?.const, fieldsOf(variant, path)]);
    return { kind: 'variant', variants: Object.fromEntries(variants) };
  }
  const { type, enum: options } = described.anyOf?.[0] ?? described;
  if (options) return { kind: 'choice', options };
  if (type === 'boolean') return { kind: 'switch' };
  return { kind: [type].flat().includes('integer') ? 'number' : 'text' };
}
