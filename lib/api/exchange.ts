import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Store } from '@/db/store/store';
import type { As2Inbound } from '@/lib/engine/as2/inbound';
import type { CallOperation } from '@/lib/model/contract';

/** What the process provides to every route. */
export type ApiServices = {
  store: Store;
  call: CallOperation;
  version: string;
  /** Whether the last entry of X-Forwarded-For is the client's address. */
  trustProxy: boolean;
  as2: As2Inbound;
  /** Whether folded HTTP headers are read. That also relaxes Node's other checks of a request. */
  takesFoldedHeaders?: boolean;
  isStalled(): boolean;
  onFault(error: unknown): void;
};

/** One request and its answer. */
export type Exchange = {
  services: ApiServices;
  request: IncomingMessage;
  response: ServerResponse;
  path: string;
  /** Without its question mark, and still encoded. */
  queryText: string;
  /** The `{id}` in the route's path. */
  id?: string;
  /** The client sent `Expect: 100-continue`, and has not been answered yet. */
  awaitsContinue: boolean;
  /** Set on an answer that would never end by itself, to end it when the server stops. */
  onShutdown?(): void;
};

/** It refuses by throwing a `Problem`. `path` may hold `{id}`. */
export type Route = { method: string; path: string; answer(exchange: Exchange): Promise<void> };

export const consolePrefix = '/api/console';

/** For request and response bodies. There is no limit on their total time. */
export const bodyIdleTimeoutMs = 60_000;
