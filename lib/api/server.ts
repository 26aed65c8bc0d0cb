import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { setTimeout as delay } from 'node:timers/promises';
import type { SecureContextOptions } from 'node:tls';
import { SlotSet } from '@/lib/net/slot-set';
import { limitConnections } from './connection-limits';
import { refuseMalformed, sendError } from './errors';
import type { ApiServices, Exchange } from './exchange';
import { answerPage, type Pages } from './pages';
import { answerUnknownPath, partnerHandlerFor } from './partner-routes';
import { answerApi, isApiPath } from './router';

export type WebServer = {
  server: Server;
  /** Takes no new connection. Event streams and waiting runs end with `engineStopped`; the rest have `graceMs`. */
  stop(graceMs: number, engineStopped: Promise<unknown>): Promise<void>;
};

type ListenerOptions = {
  /** For every path that is not one of the partners'. */
  answerOthers(exchange: Exchange): Promise<void>;
  /** Also the time for a TLS handshake. */
  headersTimeoutMs: number;
  tls?: SecureContextOptions;
};

const pollEveryMs = 50;

/** curl sends a name such as 订单.csv as it is typed, and Node reads each of its bytes as a character. */
function escaped(url: string): string {
  return url.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16)}`);
}

function createListener(services: ApiServices, { answerOthers, headersTimeoutMs, tls }: ListenerOptions): WebServer {
  const open = new SlotSet<Exchange>();

  function accept(request: IncomingMessage, response: ServerResponse, awaitsContinue = false): void {
    const url = escaped(request.url ?? '/');
    const mark = url.includes('?') ? url.indexOf('?') : url.length;
    const path = url.slice(0, mark);
    const exchange: Exchange = { services, request, response, path, queryText: url.slice(mark + 1), awaitsContinue };
    response.once('close', open.add(exchange));
    if (!server.listening) response.setHeader('connection', 'close');
    // Session cookies and links follow this header, whether a proxy or this listener speaks TLS.
    if (tls) request.headers['x-forwarded-proto'] = 'https';
    (partnerHandlerFor(path) ?? answerOthers)(exchange).catch((error) => sendError(exchange, error));
  }

  const options = {
    insecureHTTPParser: services.takesFoldedHeaders,
    // No limit on a whole request, since a slow upload is still an upload.
    requestTimeout: 0,
    headersTimeout: headersTimeoutMs,
    connectionsCheckingInterval: headersTimeoutMs / 10,
    // Idle connections outlast a proxy's 60 s.
    keepAliveTimeout: 65_000,
  };
  const server: Server = tls
    ? createSecureServer({ ...options, ...tls, handshakeTimeout: headersTimeoutMs }, accept)
    : createServer(options, accept);
  server.on('checkContinue', (request, response) => accept(request, response, true)).on('clientError', refuseMalformed);

  async function stop(graceMs: number, engineStopped: Promise<unknown>): Promise<void> {
    const giveUpAt = performance.now() + graceMs;
    server.close();
    await engineStopped;
    do {
      await delay(pollEveryMs);
      for (const exchange of open.members()) if (!exchange.response.writableEnded) exchange.onShutdown?.();
    } while (open.size > 0 && performance.now() < giveUpAt);
    server.closeAllConnections();
  }

  return { server, stop };
}

/** Serves everything: the console, the API, and what partners call. */
export function createWebServer(services: ApiServices, pages: Pages, tls?: SecureContextOptions): WebServer {
  return createListener(services, {
    answerOthers: (exchange) => (isApiPath(exchange.path) ? answerApi(exchange) : answerPage(exchange, pages)),
    headersTimeoutMs: 60_000,
    tls,
  });
}

/** Serves only what partners call, so it can face the internet. */
export function createPartnerServer(services: ApiServices, tls?: SecureContextOptions): WebServer {
  const partner = createListener(services, { answerOthers: answerUnknownPath, headersTimeoutMs: 20_000, tls });
  limitConnections(partner.server, services.trustProxy);
  return partner;
}
