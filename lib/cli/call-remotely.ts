import { type Dispatcher, request } from 'undici';
import type { OperationName, OutputOf } from '@/lib/model/contract';
import { limits } from '@/lib/model/limits';
import type { RemoteFlags } from './options';
import { printable } from './print';

/** The exit status when the server answered and something is wrong with a port. 1 is any other error. */
export const portFailureStatus = 2;

type Call = Pick<Dispatcher.RequestOptions, 'method' | 'body' | 'query'> & {
  headers?: Record<string, string>;
  /** A manual run takes as long as its files do. Anything else that is silent for a minute has hung. */
  mayTakeLong?: boolean;
};

export function portPath(portId: string): string {
  return `/ports/${encodeURIComponent(portId)}`;
}

const foreignAnswer = (url: string, status: number): string => `${url} answered ${status}, and not as Breakwater does.`;

async function send(
  { url, token }: RemoteFlags,
  path: string,
  { headers, mayTakeLong, ...call }: Call,
): Promise<Dispatcher.ResponseData> {
  const response = await request(`${url}/api/v1${path}`, {
    ...call,
    headers: { ...headers, authorization: `Bearer ${token}` },
    headersTimeout: mayTakeLong ? 0 : 60_000,
  }).catch((error: NodeJS.ErrnoException) => {
    throw new Error(`No answer from Breakwater at ${url}: ${error.message || error.code}. Check --url.`);
  });
  if (response.statusCode < 300) return response;
  const answer = (await response.body.json().catch(() => null)) as { error?: { message?: string } } | null;
  throw new Error(printable(answer?.error?.message ?? foreignAnswer(url, response.statusCode)));
}

export async function callRemotely<Name extends OperationName>(
  flags: RemoteFlags,
  path: string,
  call: Call,
): Promise<OutputOf<Name>> {
  const { statusCode, body } = await send(flags, path, call);
  const answer = await body.json().catch(() => null);
  if (!answer) throw new Error(foreignAnswer(flags.url, statusCode));
  return answer as OutputOf<Name>;
}

type ItemOf<Name extends OperationName> = OutputOf<Name> extends { items: (infer Item)[] } ? Item : never;

/** Every page of a list. */
export async function listRemotely<Name extends OperationName>(
  flags: RemoteFlags,
  path: string,
  filter: object = {},
): Promise<ItemOf<Name>[]> {
  const items: ItemOf<Name>[] = [];
  for (let cursor: string | null = ''; cursor !== null; ) {
    const query: object = { ...filter, limit: limits.pageSize, cursor };
    const page = (await callRemotely(flags, path, { method: 'GET', query })) as {
      items: ItemOf<Name>[];
      nextCursor: string | null;
    };
    items.push(...page.items);
    cursor = page.nextCursor;
  }
  return items;
}

/** For an answer that is text, or empty. */
export async function textRemotely(flags: RemoteFlags, path: string, call: Call): Promise<string> {
  const { statusCode, headers, body } = await send(flags, path, call);
  if (String(headers['content-type']).includes('html')) throw new Error(foreignAnswer(flags.url, statusCode));
  return body.text();
}

/** A query without the flags that were left out, which would be sent as empty values. */
export function givenOnly(query: Record<string, string | undefined>): Record<string, string> {
  return Object.fromEntries(Object.entries(query).filter((entry): entry is [string, string] => entry[1] !== undefined));
}
