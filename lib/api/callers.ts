import type { IncomingMessage } from 'node:http';
import { parseAccept } from 'hono/utils/accept';
import { parse as parseCookies } from 'hono/utils/cookie';
import type { Store } from '@/db/store/store';
import { actorOfSession } from '@/lib/auth/sessions';
import { actorOfToken } from '@/lib/auth/tokens';
import type { Caller } from '@/lib/model/contract';
import { Problem } from '@/lib/model/problem';
import { cookieNames } from '@/lib/model/seam';
import { type Locale, locales } from '@/lib/model/settings';
import type { Exchange } from './exchange';

type HeaderReader = { get(name: string): string | null };

/** Carries the client's address through Next. Whatever the client sent under this name is replaced. */
export const addressHeader = 'x-breakwater-address';

export function headersOf({ headers }: IncomingMessage): HeaderReader {
  return { get: (name) => headers[name]?.toString() ?? null };
}

export function addressOf({ request, services }: Exchange): string {
  const forwarded = services.trustProxy && request.headers['x-forwarded-for']?.toString().split(',').at(-1)?.trim();
  return (forwarded || (request.socket.remoteAddress ?? '')).slice(0, 64);
}

function originOf(headers: HeaderReader): string {
  const first = (name: string): string | undefined => headers.get(name)?.split(',')[0]?.trim();
  return `${first('x-forwarded-proto') ?? 'http'}://${first('x-forwarded-host') ?? headers.get('host') ?? ''}`;
}

function acceptedLocale(acceptLanguage: string | null | undefined): Locale {
  if (!acceptLanguage) return 'en';
  for (const { type, q } of parseAccept(acceptLanguage)) {
    const locale = locales.find((known) => known === type.toLowerCase().split(/[-_]/)[0]);
    if (locale && q > 0) return locale;
  }
  return 'en';
}

const knownTimeZones = new Map<string, string>();

function timeZoneOf(name = 'UTC'): string {
  const key = name.toLowerCase();
  try {
    const zone =
      knownTimeZones.get(key) ?? new Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions().timeZone;
    knownTimeZones.set(key, zone);
    return zone;
  } catch {
    return 'UTC';
  }
}

/** The language and time zone that an answer is put in. */
export function localeAndTimeZoneOf(headers: HeaderReader): Pick<Caller, 'locale' | 'timeZone'> {
  const cookies = parseCookies(headers.get('cookie') ?? '');
  return {
    locale:
      locales.find((locale) => locale === cookies[cookieNames.locale]) ??
      acceptedLocale(headers.get('accept-language')),
    timeZone: timeZoneOf(cookies[cookieNames.timeZone]),
  };
}

/** A browser keeps one cookie of a name for all TCP ports of a host, so each installation names its own. */
export function sessionCookieOf({ vault }: Store): string {
  return `breakwater-session-${vault.keyId}`;
}

export async function cookieCaller(store: Store, headers: HeaderReader): Promise<Caller> {
  const name = sessionCookieOf(store);
  const secret = parseCookies(headers.get('cookie') ?? '', name)[name];
  const actor = await actorOfSession(store, secret);
  return {
    actor,
    ...localeAndTimeZoneOf(headers),
    address: headers.get(addressHeader) ?? undefined,
    origin: originOf(headers),
  };
}

/** Cookies are ignored here, so no other site can act through a browser. */
export async function tokenCaller({ request, response, services }: Exchange): Promise<Caller> {
  const { headers } = request;
  const secret = /^bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1];
  const actor = secret && (await actorOfToken(services.store, secret));
  if (actor)
    return {
      actor,
      locale: acceptedLocale(headers['accept-language']),
      timeZone: 'UTC',
      origin: originOf(headersOf(request)),
    };
  response.setHeader('www-authenticate', 'Bearer');
  throw new Problem('unauthenticated', secret ? 'token-refused' : 'token-missing');
}
