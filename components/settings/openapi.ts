import type * as z from 'zod';

export type Schema = z.core.JSONSchema.JSONSchema;
type Content = { content?: Record<string, { schema?: Schema }> };

type Operation = {
  operationId: string;
  tags: string[];
  summary: string;
  parameters: { name: string; in: string; required?: boolean; schema: Schema }[];
  requestBody?: Content;
  responses: Record<string, Content>;
};

/** As much of the server's OpenAPI document as the reference shows. */
export type OpenApi = {
  servers: [{ url: string }];
  paths: Record<string, Record<string, Operation>>;
  components: { schemas: Record<string, Schema> };
};

export type ApiRoute = Operation & { method: string; path: string };

export const openApiUrl = '/api/console/openapi.json';

export function routesOf({ paths }: OpenApi): ApiRoute[] {
  return Object.entries(paths).flatMap(([path, operations]) =>
    Object.entries(operations).map(([method, operation]) => ({ ...operation, method: method.toUpperCase(), path })),
  );
}

export function schemaOf({ content = {} }: Content): Schema {
  const [mediaType, media] = Object.entries(content)[0] ?? [];
  return media?.schema ?? { format: mediaType };
}

function nameOf({ $ref }: Schema): string | undefined {
  return $ref?.split('/').at(-1);
}

/** As TypeScript would write it, with objects left unopened. */
export function typeOf(schema: Schema): string {
  const choices = schema.anyOf ?? schema.oneOf;
  if (choices) return [...new Set(choices.map(typeOf))].join(' | ');
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(' | ');
  if ('const' in schema) return JSON.stringify(schema.const);
  if (schema.type === 'array') return `Array<${typeOf((schema.items ?? {}) as Schema)}>`;
  return nameOf(schema) ?? schema.format ?? [schema.type ?? 'any'].flat().join(' | ');
}

/** The objects that a value of this schema can be or hold, each with its name if it has one. */
export function objectsOf(schema: Schema, api: OpenApi): { name?: string; schema: Schema }[] {
  const name = nameOf(schema);
  if (name) return objectsOf(api.components.schemas[name] ?? {}, api).map((object) => ({ ...object, name }));
  const inner = schema.anyOf ?? schema.oneOf ?? (schema.items ? [schema.items as Schema] : []);
  return schema.properties ? [{ schema }] : inner.flatMap((choice) => objectsOf(choice, api));
}

export function curlOf({ method, path, parameters, requestBody }: ApiRoute, baseUrl: string): string {
  const query = parameters
    .filter((one) => one.in === 'query' && one.required)
    .map(({ name }) => `${name}=${name.toUpperCase()}`);
  const url = `${baseUrl}${path.replace('{id}', 'ID')}${query.length > 0 ? `?${query.join('&')}` : ''}`;
  const [mediaType] = Object.keys(requestBody?.content ?? {});
  const body = mediaType ? ` -H 'Content-Type: ${mediaType}' --data-binary @FILE` : '';
  return `curl -X ${method} -H "Authorization: Bearer $TOKEN"${body} '${url}'`;
}
