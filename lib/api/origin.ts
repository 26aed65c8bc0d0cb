import type { IncomingMessage } from 'node:http';
import { Problem } from '@/lib/model/problem';

export function originHostOf({ headers }: IncomingMessage): string | undefined {
  return URL.parse(headers.origin ?? '')?.host;
}

function isOwnOrigin(request: IncomingMessage): boolean {
  const { headers } = request;
  // Sec-Fetch-Site stays right when a proxy rewrites Host. Browsers send it over HTTPS and on localhost.
  const site = headers['sec-fetch-site'];
  if (site) return site === 'same-origin' || site === 'none';
  const host = headers['x-forwarded-host']?.toString().split(',')[0]?.trim() ?? headers.host;
  return headers.origin === undefined || originHostOf(request) === host?.toLowerCase();
}

/** Guards every request that a session cookie authorises against cross-site forgery. */
export function refuseOtherOrigins(request: IncomingMessage): void {
  if (!isOwnOrigin(request)) throw new Problem('forbidden', 'other-origin');
}
