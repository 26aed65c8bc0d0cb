import type { Readable } from 'node:stream';
import type { Cause } from '@/lib/model/cause';
import { TransportError } from '@/lib/model/transport-error';

export type HttpRequest = {
  method: string;
  path: string;
  /** Names and values in turn. */
  headers: string[];
  /** A function is called for each try. What its chunks throw is passed on as it is. */
  body?: Buffer | { size: number; chunks(): AsyncIterable<Buffer> };
  /** How much of the reply is read. */
  replyBytes: number;
  /** A successful reply's body comes as `stream`, however long it is. */
  streams?: boolean;
};

export type HttpReply = {
  status: number;
  headers: Record<string, string | string[] | undefined>;
  body: Buffer;
  /** The body is only the start of what the partner meant to send. */
  isCut: boolean;
  /** Read it to its end, or destroy it. */
  stream?: Readable;
  /** The link failed after the partner may have had the whole request, and it was sent again. */
  wasRepeated?: boolean;
};

/** How far a request had come when its link failed. */
export type Progress = 'connecting' | 'sending' | 'sent' | 'answered';

export class LinkError extends TransportError {
  constructor(
    cause: Cause,
    readonly progress: Progress,
    /** The socket had served an earlier request. */
    readonly wasReused: boolean,
  ) {
    super(cause, {
      // Under TLS 1.3 a server refuses a client certificate only after the request has left.
      isConnectionFault: progress === 'connecting' || cause.code === 'tls' || cause.code === 'protocol',
      mayHaveLanded: progress === 'sent' && cause.code !== 'tls',
    });
  }
}

export function isSuccess(status: number): boolean {
  return status >= 200 && status < 300;
}

export function isRedirect(status: number): boolean {
  return status >= 300 && status < 400 && status !== 304;
}

export function headerOf(reply: HttpReply, name: string): string | undefined {
  const value = reply.headers[name];
  return Array.isArray(value) ? value[0] : value;
}

/** `Retry-After` is a number of seconds or a date. A date is counted from the partner's own clock, if it tells it. */
export function retryAfterSeconds(reply: HttpReply): number | undefined {
  const value = headerOf(reply, 'retry-after')?.trim() ?? '';
  if (/^\d{1,15}$/.test(value)) return Number(value);
  const waitMs = Date.parse(value) - (Date.parse(headerOf(reply, 'date') ?? '') || Date.now());
  return /^[a-z]{3}/i.test(value) && !Number.isNaN(waitMs) ? Math.max(0, Math.ceil(waitMs / 1000)) : undefined;
}

/** The partner asks every request to stay away, whatever its file. */
export function asksToWait(reply: HttpReply): boolean {
  return reply.status === 429 || (reply.status === 503 && retryAfterSeconds(reply) !== undefined);
}
