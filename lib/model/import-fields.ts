import * as z from 'zod';
import { portOptionsSchema } from './port';
import { type PortType, portTypeSchema, portTypes } from './port-types';
import { type FieldTraits, fieldTraits } from './port-types/field';

/** A value that one cell of a spreadsheet can set. */
export type ImportField = {
  /** The column's name: the path, without `settings`. */
  name: string;
  path: string[];
  /** `map` is an object with names of the user's choice, as `headers` is. */
  kind: 'text' | 'number' | 'boolean' | 'list' | 'map' | 'json';
  options?: string[];
  /** The `type` that its parent must have, such as `bearer` for `auth.token`. */
  variant?: string;
  traits: Partial<FieldTraits>;
};

type Described = Partial<FieldTraits> & {
  type?: string | string[];
  enum?: string[];
  const?: string;
  items?: Described;
  anyOf?: Described[];
  oneOf?: Described[];
  properties?: Record<string, Described>;
};

const kinds: Record<string, ImportField['kind']> = {
  integer: 'number',
  number: 'number',
  boolean: 'boolean',
  object: 'map',
};

function fieldsIn(traits: Described, path: string[], variant?: string): ImportField[] {
  const { type, enum: options, items, oneOf, properties } = traits.anyOf?.[0] ?? traits;
  if (oneOf) {
    const variants = oneOf.map(({ properties: { type, ...own } = {} }) => ({ name: type?.const as string, own }));
    return [
      ...fieldsIn({ enum: variants.map(({ name }) => name) }, [...path, 'type']),
      ...variants.flatMap(({ name, own }) => fieldsIn({ properties: own }, path, name)),
    ];
  }
  if (properties) return Object.entries(properties).flatMap(([name, own]) => fieldsIn(own, [...path, name], variant));
  const kind = items ? (items.type === 'string' ? 'list' : 'json') : (kinds[String([type].flat()[0])] ?? 'text');
  return [{ name: path.join('.').replace(/^settings\./, ''), path, kind, options, variant, traits }];
}

const fieldsOf = (schema: z.ZodType, ...path: string[]): ImportField[] =>
  fieldsIn(z.toJSONSchema(schema, { io: 'input', metadata: fieldTraits, unrepresentable: 'any' }) as Described, path);

const cache = new Map<PortType | undefined, ImportField[]>();

/** Read from the schemas, so a new setting is a column at once. Without a type, those that every port has. */
export function importFieldsOf(type?: PortType): ImportField[] {
  const fields =
    cache.get(type) ??
    (type
      ? [...importFieldsOf(), ...fieldsOf(portTypes[type].fields, 'settings')]
      : fieldsOf(z.object({ id: z.string(), type: portTypeSchema, ...portOptionsSchema.shape })));
  cache.set(type, fields);
  return fields;
}

/** The fields of these types, each name once. */
export function importColumns(types: PortType[] = portTypeSchema.options): ImportField[] {
  return [...new Map(types.flatMap((type) => importFieldsOf(type)).map((field) => [field.name, field])).values()];
}
