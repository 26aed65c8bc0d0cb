import type { MessagePort } from 'node:worker_threads';
import type { Caller, OperationName } from '@/lib/model/contract';

export type ThreadOptions = { dir: string; isDevelopment: boolean };

/** The first message to the thread, once the server listens. */
export type Installation = { ownUrl: string; sessionCookie: string };

/** What a page asks of the server. */
export type Question =
  | { kind: 'call'; name: OperationName; caller: Caller; input: unknown }
  | { kind: 'caller'; headers: [string, string][] };

export type FromThread =
  | { kind: 'ready' }
  /** Serialised apart from its id, so that one which cannot be read is still answered. */
  | { kind: 'question'; id: number; question: Uint8Array }
  | { kind: 'fault'; error: unknown }
  | { kind: 'warn' | 'error'; text: string };

export type ToThread =
  | { kind: 'connection'; port: MessagePort }
  | { kind: 'answer'; id: number; value: unknown }
  | { kind: 'failure'; id: number; message: string };
