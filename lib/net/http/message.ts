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
  /**
   * For a request whose status is the verdict. The body gets a moment to come, or one time-out if this says from its
   * start that it may overturn the status.
   */
  needsBody?(reply: HttpReply): boolean;
  /** The server sends a space now and then while it works on the answer. */
  sendsKeepAlives?: boolean;
};

export type HttpReply = {
  status: number;
  headers: Record<string, string | string[] | undefined>;
  /** With any content encoding undone. */
  body: Buffer;
  /** The body is only the start of what the partner meant to send. */
  isCut: boolean;
  /** As it was sent; `decodedChunks` undoes its encoding. Read it to its end, or destroy it. */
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

/** Whether the body is all of the file from this byte on. A cache may send a range unasked, and a server ignore one. */
export function isWhole(reply: HttpReply, from = 0): boolean {
  if (reply.status !== 206) return from === 0;
  const [, first, last, size] = /^bytes (\d+)-(\d+)\/(\d+)$/i.exec(headerOf(reply, 'content-range') ?? '') ?? [];
  return Number(first) === from && Number(last) + 1 === Number(size);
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

/** Bad gateway and gateway time-out, and Cloudflare's own two. */
const gatewayStatuses = [502, 504, 520, 524];
/** Envoy and Varnish answer 503 both when the application is down and when it dropped the request. */
const droppedByApplication = /reset reason: (?:connection termination|remote reset)|Backend fetch failed/i;

/** Whether a request that ended in this failure may have been carried out all the same. */
export function mayHaveLanded({ status, body, wasRepeated }: HttpReply): boolean {
  if (wasRepeated || gatewayStatuses.includes(status)) return true;
  // A web application takes a form and then redirects to a page that says so.
  if (status === 302 || status === 303) return true;
  return status === 503 && droppedByApplication.test(body.toString());
}
