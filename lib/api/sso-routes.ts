import { parse as parseCookies, serialize } from 'hono/utils/cookie';
import type { Caller } from '@/lib/model/contract';
import { ssoPaths } from '@/lib/model/contract/single-sign-on';
import type { Failure } from '@/lib/model/problem';
import { addressOf, sessionCookieOf } from './callers';
import type { Exchange, Route } from './exchange';
import { queryOf } from './query';

type Cookie = { name: string; value: string; path: string; expires?: Date };

const callerOf = (exchange: Exchange): Caller => ({
  actor: null,
  locale: 'en',
  timeZone: 'UTC',
  address: addressOf(exchange),
});

const attemptCookie = ({ services }: Exchange, value: string): Cookie => ({
  name: `${sessionCookieOf(services.store)}-attempt`,
  value,
  path: ssoPaths.callback,
  expires: value ? undefined : new Date(0),
});

async function redirect(exchange: Exchange, location: string, cookies: Cookie[]): Promise<void> {
  const methods = await exchange.services.call('getLoginMethods', callerOf(exchange), {});
  const secure = methods.ok && methods.value.ssoUrl?.startsWith('https:');
  const headers = cookies.map(({ name, value, ...options }) =>
    // Lax, because the provider's redirect comes from another site.
    serialize(name, value, { ...options, httpOnly: true, sameSite: 'Lax', secure }),
  );
  exchange.response.writeHead(303, { location, 'set-cookie': headers, 'cache-control': 'no-store' }).end();
}

/** The login page puts the reason into words. */
const loginPathAfter = ({ code }: Failure): string =>
  `/login?failure=${code.startsWith('sso-') ? code.slice(4) : 'provider'}`;

/** The two pages of a login by single sign-on that a browser only passes through. */
export const ssoRoutes: Route[] = [
  {
    method: 'GET',
    path: ssoPaths.start,
    async answer(exchange) {
      const wanted = queryOf(exchange).get('next') ?? '/';
      // It has to fit into a cookie.
      const next = Buffer.byteLength(wanted) <= 2000 ? wanted : '/';
      const result = await exchange.services.call('startSingleSignOn', callerOf(exchange), { next });
      if (result.ok) await redirect(exchange, result.value.url, [attemptCookie(exchange, result.value.attempt)]);
      else await redirect(exchange, loginPathAfter(result.error), []);
    },
  },
  {
    method: 'GET',
    path: ssoPaths.callback,
    async answer(exchange) {
      const { request, services, queryText } = exchange;
      const spent = attemptCookie(exchange, '');
      const attempt = parseCookies(request.headers.cookie ?? '', spent.name)[spent.name] ?? '';
      const result = await services.call('finishSingleSignOn', callerOf(exchange), { query: queryText, attempt });
      if (!result.ok) return redirect(exchange, loginPathAfter(result.error), [spent]);
      const { secret, expiresAt, next } = result.value;
      const session = { name: sessionCookieOf(services.store), value: secret, path: '/', expires: new Date(expiresAt) };
      // The login page sends on whoever is logged in, and only to a page of this console.
      await redirect(exchange, `/login?next=${encodeURIComponent(next)}`, [spent, session]);
    },
  },
];
