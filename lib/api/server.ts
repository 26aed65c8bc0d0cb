import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { setTimeout as delay } from 'node:timers/promises';
import { SlotSet } from '@/lib/net/slot-set';
import { refuseMalformed, sendError } from './errors';
import type { ApiServices, Exchange } from './exchange';
import { answerPage, type Pages } from './pages';
import { answerApi, isApiPath } from './router';

export type WebServer = {
  server: Server;
  /** Takes no new connection. Event streams and waiting runs end with `engineStopped`; the rest have `graceMs`. */
  stop(graceMs: number, engineStopped: Promise<unknown>): Promise<void>;
};

const pollEveryMs = 50;

/** curl sends a name such as 订单.csv as it is typed, and Node reads each of its bytes as a character. */
function escaped(url: string): string {
  return url.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16)}`);
}

export function createWebServer(services: ApiServices, pages: Pages): WebServer {
  const open = new SlotSet<Exchange>();

  function accept(request: IncomingMessage, response: ServerResponse, awaitsContinue = false): void {
    const url = escaped(request.url ?? '/');
    const mark = url.includes('?') ? url.indexOf('?') : url.length;
    const path = url.slice(0, mark);
    const exchange: Exchange = { services, request, response, path, queryText: url.slice(mark + 1), awaitsContinue };
    response.once('close', open.add(exchange));
    if (!server.listening) response.setHeader('connection', 'close');
    (isApiPath(path) ? answerApi(exchange) : answerPage(exchange, pages)).catch((error) => sendError(exchange, error));
  }

  // No limit on a whole request, since a slow upload is still an upload. Idle connections outlast a proxy's 60 s.
  const server = createServer({ requestTimeout: 0, headersTimeout: 60_000, keepAliveTimeout: 65_000 }, accept)
    .on('checkContinue', (request, response) => accept(request, response, true))
    .on('clientError', refuseMalformed);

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
