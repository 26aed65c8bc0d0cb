import { type Dispatcher, request } from 'undici';
import type { OperationName, OutputOf } from '@/lib/model/contract';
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

export async function callRemotely<Name extends OperationName>(
  { url, token }: RemoteFlags,
  path: string,
  { headers, mayTakeLong, ...call }: Call,
): Promise<OutputOf<Name>> {
  const { statusCode, body } = await request(`${url}/api/v1${path}`, {
    ...call,
    headers: { ...headers, authorization: `Bearer ${token}` },
    headersTimeout: mayTakeLong ? 0 : 60_000,
  }).catch((error: NodeJS.ErrnoException) => {
    throw new Error(`No answer from Breakwater at ${url}: ${error.message || error.code}. Check --url.`);
  });
  const answer = (await body.json().catch(() => null)) as { error?: { message?: string } } | null;
  if (answer && statusCode < 300) return answer as OutputOf<Name>;
  throw new Error(printable(answer?.error?.message ?? `${url} answered ${statusCode}, and not as Breakwater does.`));
}
