import { randomBytes } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { limits } from '@/lib/model/limits';
import { addressHeader, addressOf, cookieCaller, headersOf } from './callers';
import { bodyIdleTimeoutMs, type Exchange } from './exchange';
import { originHostOf, refuseOtherOrigins } from './origin';
import { bodyTooLarge, contentLengthOf, sendContinue } from './request-body';

/** Renders the console's pages. */
export type Pages = {
  isDevelopment: boolean;
  render(request: IncomingMessage, response: ServerResponse): Promise<void>;
};

/** The two pages before a login, and the scripts, styles and icons, which hold no data. */
const publicPaths = /^\/(login$|setup$|_next\/|__nextjs|[\w-]+\.(svg|png|ico|txt)$)/;

function contentSecurityPolicy(nonce: string, isDevelopment: boolean): string {
  return [
    "default-src 'self'",
    `script-src 'self' 'nonce-${nonce}' 'strict-dynamic'${isDevelopment ? " 'unsafe-eval'" : ''}`,
    `style-src 'self' ${isDevelopment ? "'unsafe-inline'" : `'nonce-${nonce}'`}`,
    "style-src-attr 'unsafe-inline'",
    "img-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join('; ');
}

function setSecurityHeaders({ request, response }: Exchange, isDevelopment: boolean): void {
  const nonce = randomBytes(16).toString('base64');
  const policy = contentSecurityPolicy(nonce, isDevelopment);
  // Next takes the nonce for its own scripts from the request.
  Object.assign(request.headers, { 'content-security-policy': policy, 'x-nonce': nonce });
  response.setHeader('content-security-policy', policy);
  response.setHeader('x-content-type-options', 'nosniff');
  response.setHeader('referrer-policy', 'same-origin');
  // Browsers heed this only over HTTPS and on localhost, and log an error elsewhere. Sec-Fetch-Site marks those cases.
  if (request.headers['sec-fetch-site']) response.setHeader('cross-origin-opener-policy', 'same-origin');
}

function sendToLogin({ path, queryText, response }: Exchange): void {
  const query = new URLSearchParams(queryText);
  query.delete('_rsc');
  const next = query.size > 0 ? `${path}?${query}` : path;
  const location = next === '/' ? '/login' : `/login?next=${encodeURIComponent(next)}`;
  response.writeHead(303, { location, 'cache-control': 'no-store' }).end();
}

function checkPost(exchange: Exchange, isSignedIn: boolean): void {
  const { request, response } = exchange;
  refuseOtherOrigins(request);
  if (!isSignedIn && (contentLengthOf(exchange) ?? 0) > limits.jsonBodyBytes) throw bodyTooLarge(limits.jsonBodyBytes);
  // Next compares these two as well, and would refuse every action behind a proxy that rewrites the Host header.
  request.headers['x-forwarded-host'] = originHostOf(request) ?? request.headers.host;
  response.setTimeout(bodyIdleTimeoutMs, () => request.complete || response.destroy());
  sendContinue(exchange);
}

export async function answerPage(exchange: Exchange, pages: Pages): Promise<void> {
  const { request, response, path, services } = exchange;
  const isRead = request.method === 'GET' || request.method === 'HEAD';
  request.headers[addressHeader] = addressOf(exchange);
  if (!isRead || !publicPaths.test(path)) {
    const { actor } = await cookieCaller(services.store, headersOf(request));
    // A server action answers a caller with no session itself, in a form that the page understands.
    const mayPass = publicPaths.test(path) || (!isRead && 'next-action' in request.headers);
    if (!actor && !mayPass) return sendToLogin(exchange);
    if (!isRead) checkPost(exchange, actor !== null);
  }
  setSecurityHeaders(exchange, pages.isDevelopment);
  await pages.render(request, response);
}
