import { type Caller, contract, type OperationName, type OutputOf, partnerChecks } from '@/lib/model/contract';
import { limits } from '@/lib/model/limits';
import { Problem, type Result } from '@/lib/model/problem';
import { cookieCaller, headersOf } from './callers';
import { streamEvents } from './event-stream';
import { consolePrefix, type Exchange, type Route } from './exchange';
import { refuseOtherOrigins } from './origin';
import { queryOf } from './query';
import { parseJsonObject, readText } from './request-body';
import { sendDownload, sendFailure, sendJson, sendResult } from './respond';
import { uploadInput } from './rest-input';
import { restRoutes } from './rest-routes';

type Answer = (exchange: Exchange, caller: Caller) => Promise<void> | void;

function route(method: string, path: string, answer: Answer): Route {
  return {
    method,
    path: consolePrefix + path,
    async answer(exchange) {
      refuseOtherOrigins(exchange.request);
      const caller = await cookieCaller(exchange.services.store, headersOf(exchange.request));
      if (!caller.actor) throw new Problem('unauthenticated', 'session-ended');
      await answer(exchange, caller);
    },
  };
}

function callWithQuery(exchange: Exchange, name: OperationName, caller: Caller): Promise<Result<unknown>> {
  return exchange.services.call(name, caller, parseJsonObject(queryOf(exchange).get('input') ?? '') as never);
}

async function sendAsDownload(exchange: Exchange, contentType: string, result: Result<unknown>): Promise<void> {
  if (result.ok) await sendDownload(exchange, contentType, result.value as OutputOf<'downloadFile'>);
  else sendFailure(exchange, result.error);
}

const readRoutes = (Object.keys(contract) as OperationName[])
  .filter((name) => contract[name].kind === 'read')
  .map((name) => {
    const downloads = restRoutes.find(({ operation }) => operation === name)?.downloads;
    return route('GET', `/${downloads ? 'export' : 'read'}/${name}`, async (exchange, caller) => {
      const result = await callWithQuery(exchange, name, caller);
      if (downloads) await sendAsDownload(exchange, downloads, result);
      else sendResult(exchange, result);
    });
  });

/** A page's server actions run one at a time and cannot be cancelled, so what waits on a partner comes this way. */
const checkRoutes = partnerChecks.map((name) =>
  route('POST', `/check/${name}`, async (exchange, caller) => {
    const hangUp = new AbortController();
    exchange.response.once('close', () => hangUp.abort());
    const input = parseJsonObject(await readText(exchange, limits.jsonBodyBytes));
    sendResult(exchange, await exchange.services.call(name, { ...caller, signal: hangUp.signal }, input as never));
  }),
);

/** What the pages fetch, with the session cookie. Their other changes are server actions. */
export const consoleRoutes: Route[] = [
  ...readRoutes,
  ...checkRoutes,
  route('POST', '/ports/{id}/files', async (exchange, caller) => {
    sendResult(exchange, await exchange.services.call('queueFile', caller, uploadInput(exchange)), 201);
  }),
  route('GET', '/files/{id}/content', async (exchange, caller) => {
    const result = await exchange.services.call('downloadFile', caller, { id: exchange.id as string });
    await sendAsDownload(exchange, 'application/octet-stream', result);
  }),
  route('GET', '/openapi.json', async (exchange) => {
    sendJson(exchange, 200, (await import('./openapi')).openApiDocument(exchange.services.version));
  }),
  route('GET', '/events', streamEvents),
];
