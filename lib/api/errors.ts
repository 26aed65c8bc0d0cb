import type { Duplex } from 'node:stream';
import { withoutQuery } from '@/db/store/errors';
import { wordsFor } from '@/lib/i18n/words';
import { Problem } from '@/lib/model/problem';
import { failureOf } from '@/lib/operations/failure';
import { headersOf, localeAndTimeZoneOf } from './callers';
import type { Exchange } from './exchange';
import { sendFailure } from './respond';

/** Answers with whatever a route threw. A response that has begun is aborted, so that it cannot look complete. */
export function sendError(exchange: Exchange, thrown: unknown): void {
  const error = withoutQuery(thrown);
  if (!(error instanceof Problem)) exchange.services.onFault(error);
  const problem = error instanceof Problem ? error : new Problem('internal', 'internal');
  const { locale, timeZone } = localeAndTimeZoneOf(headersOf(exchange.request));
  if (exchange.response.headersSent) exchange.response.destroy();
  else sendFailure(exchange, failureOf(problem, wordsFor(locale, timeZone)));
}

const malformedByCode: Record<string, [status: string, code: string]> = {
  HPE_INVALID_URL: ['400 Bad Request', 'url-encoding'],
  HPE_INVALID_CONSTANT: ['400 Bad Request', 'url-encoding'],
  HPE_INVALID_HEADER_TOKEN: ['400 Bad Request', 'header-malformed'],
  HPE_HEADER_OVERFLOW: ['431 Request Header Fields Too Large', 'headers-too-large'],
};

/** For a request that Node cannot parse. Its own answer has no body, and so names no cause. */
export function refuseMalformed(error: NodeJS.ErrnoException, socket: Duplex): void {
  const known = malformedByCode[error.code ?? ''];
  if (!known || !socket.writable) {
    socket.destroy();
    return;
  }
  const [status, code] = known;
  const body = JSON.stringify({ error: { code, message: wordsFor('en', 'UTC').phrase('errors', { code }) } });
  const head = `HTTP/1.1 ${status}\r\nconnection: close\r\ncontent-type: application/json; charset=utf-8`;
  socket.end(`${head}\r\ncontent-length: ${Buffer.byteLength(body)}\r\n\r\n${body}`, () => socket.destroy());
}
