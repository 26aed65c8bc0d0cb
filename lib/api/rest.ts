import { contract, type OutputOf } from '@/lib/model/contract';
import { nothing } from '@/lib/model/contract/operation';
import { Problem } from '@/lib/model/problem';
import { tokenCaller } from './callers';
import { sendError } from './errors';
import type { Exchange, Route } from './exchange';
import { sendDownload, sendFailure, sendJson } from './respond';
import { restInput, uploadInput } from './rest-input';
import { type RestRoute, restPrefix, restRoutes } from './rest-routes';

export function successStatusOf({ operation, creates }: RestRoute): number {
  if (contract[operation].output === nothing) return 204;
  return creates ? 201 : 200;
}

async function answer(exchange: Exchange, route: RestRoute): Promise<void> {
  const caller = await tokenCaller(exchange);
  const input = route.takes === 'file' ? uploadInput(exchange) : await restInput(exchange, route);
  if (contract[route.operation].output === contract.getRun.output)
    exchange.onShutdown = () => sendError(exchange, new Problem('unavailable', 'stopped-during-run'));

  const result = await exchange.services.call(route.operation, caller, input as never);
  exchange.onShutdown = undefined;
  const status = successStatusOf(route);
  if (!result.ok) sendFailure(exchange, result.error);
  else if (route.downloads) await sendDownload(exchange, route.downloads, result.value as OutputOf<'downloadFile'>);
  else if (status === 204) exchange.response.writeHead(status).end();
  else sendJson(exchange, status, result.value);
}

export const operationRoutes: Route[] = restRoutes.map((route) => ({
  method: route.method,
  path: restPrefix + route.path,
  answer: (exchange) => answer(exchange, route),
}));
