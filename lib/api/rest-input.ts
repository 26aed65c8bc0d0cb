import type { InputOf } from '@/lib/model/contract';
import { limits } from '@/lib/model/limits';
import { Problem } from '@/lib/model/problem';
import type { Exchange } from './exchange';
import { fieldsOf } from './json-schema';
import { coerceQuery, queryOf } from './query';
import { bodyOf, contentLengthOf, parseJsonObject, readText, readTextIn } from './request-body';
import type { RestRoute } from './rest-routes';

type Input = Record<string, unknown>;

/** The operation's field that the path's `{id}` fills. */
export function idFieldOf({ path, operation }: RestRoute): string | undefined {
  if (!path.includes('{id}')) return undefined;
  return 'id' in fieldsOf(operation, 'input') ? 'id' : 'portId';
}

export function takesJson({ method, takes }: RestRoute): boolean {
  return !takes && method !== 'GET' && method !== 'DELETE';
}

export function uploadInput(exchange: Exchange): InputOf<'queueFile'> {
  return {
    portId: exchange.id as string,
    name: queryOf(exchange).get('name') ?? '',
    body: bodyOf(exchange),
    size: contentLengthOf(exchange),
    idempotencyKey: exchange.request.headers['idempotency-key']?.toString() || undefined,
  };
}

async function importedFile(exchange: Exchange): Promise<Input> {
  const contentType = exchange.request.headers['content-type'] ?? '';
  if (!/^text\/(?:csv|tab-separated-values)\b/i.test(contentType))
    return { text: await readText(exchange, limits.importBodyBytes) };
  const encoding = /;\s*charset="?([^";]+)/i.exec(contentType)?.[1] ?? 'utf-8';
  return { format: 'csv', text: await readTextIn(encoding, exchange, limits.importBodyBytes) };
}

async function bodyFields(exchange: Exchange, route: RestRoute): Promise<Input> {
  if (route.takes === 'exported-ports') return importedFile(exchange);
  if (!takesJson(route)) return {};
  const body = parseJsonObject(await readText(exchange, limits.jsonBodyBytes));
  // A script may send back what it has read, read-only fields included.
  for (const name of Object.keys(fieldsOf(route.operation, 'output')))
    if (!(name in fieldsOf(route.operation, 'input'))) delete body[name];
  return body;
}

/** The operation's input, from the path, the query and the body. The operation checks it. */
export async function restInput(exchange: Exchange, route: RestRoute): Promise<Input> {
  const fields = fieldsOf(route.operation, 'input');
  // In a read, an empty value is no filter. In a change it may be a script's unset variable, and must not select all.
  const pairs = [...queryOf(exchange)].filter(([, text]) => text !== '' || route.method !== 'GET');
  const input = { ...coerceQuery(pairs, fields), ...(await bodyFields(exchange, route)) };
  const idField = idFieldOf(route);
  if (!idField) return input;
  const fromPath = coerceQuery([[idField, exchange.id as string]], fields);
  if (idField in input && input[idField] !== fromPath[idField])
    throw new Problem('invalid', 'id-differs', { field: idField });
  return { ...input, ...fromPath };
}
