import * as z from 'zod';
import { contract } from '@/lib/model/contract';
import { fileViewSchema } from '@/lib/model/contract/files';
import { portViewSchema } from '@/lib/model/contract/port-view';
import { portOptionsSchema } from '@/lib/model/port';
import { portTypes } from '@/lib/model/port-types';
import { type Fields, fieldsOf, type JsonSchema, jsonSchemaOf, operationSchema } from './json-schema';
import { successStatusOf } from './rest';
import { idFieldOf, takesJson } from './rest-input';
import { type RestRoute, restPrefix, restRoutes } from './rest-routes';

const errorSchema = z.object({
  error: z.object({ code: z.string(), message: z.string(), fields: z.record(z.string(), z.string()).optional() }),
});

/** Fields that come from the raw body and its headers. */
const fieldsFromBody = { file: ['body', 'size', 'idempotencyKey'], 'exported-ports': ['text', 'format'] };

const reference = (name: string): JsonSchema => ({ $ref: `#/components/schemas/${name}` });
const json = (schema: JsonSchema): object => ({ 'application/json': { schema } });
const settingsName = (type: string): string => `${type.charAt(0).toUpperCase()}${type.slice(1)}Settings`;

/** The contract takes these as loose patches, and checks them once they are merged. This says what they hold. */
function portPatchFields(): Fields {
  const settings = {
    description: 'The fields of the port’s type. A save may give only those that change.',
    anyOf: Object.keys(portTypes).map((type) => reference(settingsName(type))),
  };
  return { ...(jsonSchemaOf(portOptionsSchema, 'input').properties as Fields), settings };
}

function ownFields(route: RestRoute): [string, JsonSchema][] {
  const elsewhere = [idFieldOf(route), ...(route.takes ? fieldsFromBody[route.takes] : [])];
  const fields = fieldsOf(route.operation, 'input');
  const detailed = 'settings' in fields ? portPatchFields() : {};
  return Object.entries(fields)
    .filter(([name]) => !elsewhere.includes(name))
    .map(([name, schema]) => [name, detailed[name] ?? schema]);
}

function isRequired({ operation }: RestRoute, name: string): boolean {
  return operationSchema(operation, 'input').required?.includes(name) ?? false;
}

function parametersOf(route: RestRoute): object[] {
  const parameters: object[] = [];
  const fields = fieldsOf(route.operation, 'input');
  const idField = idFieldOf(route);
  if (idField) parameters.push({ name: 'id', in: 'path', required: true, schema: fields[idField] });
  for (const [name, schema] of takesJson(route) ? [] : ownFields(route))
    parameters.push({ name, in: 'query', required: isRequired(route, name), schema });
  if (route.takes === 'file') parameters.push({ name: 'Idempotency-Key', in: 'header', schema: fields.idempotencyKey });
  return parameters;
}

function requestBodyOf(route: RestRoute): object | undefined {
  if (route.takes === 'file') return { content: { 'application/octet-stream': {} } };
  if (route.takes)
    return { required: true, content: { ...json(operationSchema('exportPorts', 'output')), 'text/csv': {} } };
  const fields = takesJson(route) ? ownFields(route) : [];
  if (fields.length === 0) return undefined;
  const required = fields.map(([name]) => name).filter((name) => isRequired(route, name));
  const schema: JsonSchema = { type: 'object', properties: Object.fromEntries(fields), required };
  return { required: required.length > 0, content: json(schema) };
}

function successOf(route: RestRoute): object {
  const description = 'Success';
  if (successStatusOf(route) === 204) return { description };
  if (route.downloads) return { description, content: { [route.downloads]: {} } };
  return { description, content: json(withReferences(operationSchema(route.operation, 'output'))) };
}

const namedViews = { Port: portViewSchema, File: fileViewSchema };
const viewSchemas = Object.entries(namedViews).map(([name, view]) => [name, jsonSchemaOf(view, 'output')] as const);
const nameOfViewText = new Map(viewSchemas.map(([name, schema]) => [JSON.stringify(schema), name]));

/** Names the views that many answers share, so that a generated client has one type for each. */
function withReferences(schema: JsonSchema): JsonSchema {
  return JSON.parse(JSON.stringify(schema), (_, part) => {
    const name = part?.type === 'object' && nameOfViewText.get(JSON.stringify(part));
    return name ? reference(name) : part;
  });
}

function operationOf(route: RestRoute & { subject: string }): object {
  const isFirstUse = restRoutes.find(({ operation }) => operation === route.operation) === route;
  return {
    operationId: isFirstUse ? route.operation : `${route.operation}OfAllPorts`,
    tags: [route.subject],
    summary: route.summary,
    description: `Least role: ${contract[route.operation].role}.`,
    parameters: parametersOf(route),
    requestBody: requestBodyOf(route),
    responses: {
      [successStatusOf(route)]: successOf(route),
      default: { description: 'A refusal, with a 4xx or 5xx status', content: json(reference('Error')) },
    },
  };
}

export function openApiDocument(version: string): object {
  const paths: Record<string, object> = {};
  for (const route of restRoutes)
    paths[route.path] = { ...paths[route.path], [route.method.toLowerCase()]: operationOf(route) };
  const settings = Object.entries(portTypes).map(([type, { fields }]) => [
    settingsName(type),
    { ...jsonSchemaOf(fields, 'input'), title: type },
  ]);
  return {
    openapi: '3.1.0',
    info: { title: 'Breakwater', version },
    servers: [{ url: restPrefix }],
    security: [{ token: [] }],
    paths,
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      schemas: { ...Object.fromEntries([...viewSchemas, ...settings]), Error: jsonSchemaOf(errorSchema, 'output') },
    },
  };
}
