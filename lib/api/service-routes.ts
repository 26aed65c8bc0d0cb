import { Problem } from '@/lib/model/problem';
import { tokenCaller } from './callers';
import type { Route } from './exchange';
import { metricsRoute } from './metrics';
import { sendJson } from './respond';
import { restPrefix } from './rest-routes';
import { ssoRoutes } from './sso-routes';

/** The routes that are no operation's own. */
export const serviceRoutes: Route[] = [
  metricsRoute,
  ...ssoRoutes,
  {
    method: 'GET',
    path: '/api/health',
    async answer(exchange) {
      if (exchange.services.isStalled()) throw new Problem('unavailable', 'engine-stalled');
      sendJson(exchange, 200, { status: 'ok' });
    },
  },
  {
    method: 'GET',
    path: `${restPrefix}/openapi.json`,
    async answer(exchange) {
      await tokenCaller(exchange);
      sendJson(exchange, 200, (await import('./openapi')).openApiDocument(exchange.services.version));
    },
  },
];
