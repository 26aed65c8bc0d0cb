import { RegExpRouter } from 'hono/router/reg-exp-router';
import { Problem } from '@/lib/model/problem';
import { tokenCaller } from './callers';
import { consoleRoutes } from './console-routes';
import type { Exchange, Route } from './exchange';
import { operationRoutes } from './rest';
import { restPrefix } from './rest-routes';
import { serviceRoutes } from './service-routes';

const routes: Route[] = [...operationRoutes, ...consoleRoutes, ...serviceRoutes];

// Only Hono's router is used. Answering on Node's own streams spares each upload a Request and a Response.
const router = new RegExpRouter<Route>();
for (const route of routes) router.add(route.method, route.path.replace('{id}', ':id'), route);
const methods = [...new Set(routes.map(({ method }) => method))];

function find(method: string, path: string): { route: Route; id?: string } | undefined {
  const [[match], values] = router.match(method, path.endsWith('/') ? path.slice(0, -1) : path);
  return match && { route: match[0], id: values?.[match[1].id as number] };
}

export function decoded(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    throw new Problem('invalid', 'url-encoding');
  }
}

async function refuseUnknown(exchange: Exchange, method: string): Promise<never> {
  const { path, response } = exchange;
  if (path.startsWith(restPrefix)) await tokenCaller(exchange);
  const allowed = methods.filter((other) => find(other, path)).join(', ');
  if (!allowed) throw new Problem('not-found', 'route-not-found');
  response.setHeader('allow', allowed);
  throw new Problem('invalid', 'method-not-allowed', { method, allowed });
}

export function isApiPath(path: string): boolean {
  return path.startsWith('/api/') || path === '/metrics';
}

export async function answerApi(exchange: Exchange): Promise<void> {
  const { method = 'GET' } = exchange.request;
  // Load balancers ask for health with HEAD. Elsewhere it would read a whole file for nothing, and count as a download.
  const found = find(method === 'HEAD' && exchange.path === '/api/health' ? 'GET' : method, exchange.path);
  if (!found) return refuseUnknown(exchange, method);
  const { route, id } = found;
  exchange.id = id && decoded(id);
  return route.answer(exchange);
}
