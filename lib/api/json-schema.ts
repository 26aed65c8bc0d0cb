import * as z from 'zod';
import { contract, type OperationName } from '@/lib/model/contract';

export type JsonSchema = z.core.JSONSchema.JSONSchema;
export type Fields = Record<string, JsonSchema>;

const cachedSchemas = new Map<string, JsonSchema>();

export function jsonSchemaOf(schema: z.ZodType, io: 'input' | 'output'): JsonSchema {
  const { $schema: _, ...jsonSchema } = z.toJSONSchema(schema, { io, unrepresentable: 'any' });
  return jsonSchema;
}

export function operationSchema(name: OperationName, io: 'input' | 'output'): JsonSchema {
  const key = `${io} ${name}`;
  const schema = cachedSchemas.get(key) ?? jsonSchemaOf(contract[name][io], io);
  cachedSchemas.set(key, schema);
  return schema;
}

export function fieldsOf(name: OperationName, io: 'input' | 'output'): Fields {
  return (operationSchema(name, io).properties ?? {}) as Fields;
}
