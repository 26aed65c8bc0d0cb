import { pipeline } from 'node:stream/promises';
import contentDisposition from 'content-disposition';
import type { Failure, ProblemKind, Result } from '@/lib/model/problem';
import { bodyIdleTimeoutMs, consolePrefix, type Exchange } from './exchange';

type Download = { name: string; size?: number; body: AsyncIterable<Uint8Array> };

const statusOfKind: Record<ProblemKind, number> = {
  invalid: 400,
  unauthenticated: 401,
  forbidden: 403,
  'not-found': 404,
  conflict: 409,
  'too-large': 413,
  'rate-limited': 429,
  internal: 500,
  unavailable: 503,
  'storage-full': 507,
};
const statusOfCode: Record<string, number> = { 'method-not-allowed': 405, 'body-stalled': 408, 'body-too-slow': 408 };

const drainTimeoutMs = 30_000;

const privateHeaders = { 'cache-control': 'no-store', 'x-content-type-options': 'nosniff' };

/** Closing a socket that has unread data resets it, and the client would lose the answer. So the body is drained first. */
function endAfterRequest({ request, response, services }: Exchange): void {
  const cancel = services.store.clock.after(drainTimeoutMs, () => response.destroy());
  response.once('close', cancel);
  request.once('end', () => response.end()).resume();
}

export function sendText(exchange: Exchange, status: number, contentType: string, text: string): void {
  const { request, response } = exchange;
  if (response.headersSent || response.destroyed) return;
  response.writeHead(status, {
    'content-type': contentType,
    'content-length': Buffer.byteLength(text),
    ...privateHeaders,
  });
  if (request.complete || exchange.awaitsContinue) {
    response.end(text);
    return;
  }
  response.write(text);
  endAfterRequest(exchange);
}

export function sendJson(exchange: Exchange, status: number, value: unknown): void {
  sendText(exchange, status, 'application/json; charset=utf-8', JSON.stringify(value));
}

/** The console gets a `Result`, and scripts get the error alone. */
export function sendFailure(exchange: Exchange, failure: Failure): void {
  const { kind, ...error } = failure;
  const body = exchange.path.startsWith(consolePrefix) ? { ok: false, error: failure } : { error };
  sendJson(exchange, statusOfCode[error.code] ?? statusOfKind[kind], body);
}

export function sendResult(exchange: Exchange, result: Result<unknown>, status = 200): void {
  if (result.ok) sendJson(exchange, status, result);
  else sendFailure(exchange, result.error);
}

/** Always an attachment, so that a partner's file never runs as a page of the console. */
export async function sendDownload(exchange: Exchange, contentType: string, download: Download): Promise<void> {
  const { response } = exchange;
  response.writeHead(200, {
    'content-type': contentType,
    'content-disposition': contentDisposition(download.name, { fallback: download.name.replace(/[^ -~]/g, '_') }),
    'content-security-policy': "default-src 'none'; sandbox",
    ...(download.size === undefined ? {} : { 'content-length': download.size }),
    ...privateHeaders,
  });
  response.setTimeout(bodyIdleTimeoutMs, () => response.destroy());
  await pipeline(download.body, response).catch((error) => {
    const hasClientLeft = error.code === 'ERR_STREAM_PREMATURE_CLOSE' || error.code === 'ERR_STREAM_UNABLE_TO_PIPE';
    if (!hasClientLeft) throw error;
  });
}
