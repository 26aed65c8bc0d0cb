const base = 'http://console.invalid';

/** Where a login may lead: a path of this console, and never another site, however a link spells it. */
export function ownPath(wanted: unknown): string {
  const url = typeof wanted === 'string' ? URL.parse(wanted, base) : null;
  return url?.origin === base && !url.pathname.startsWith('//') ? url.pathname + url.search : '/';
}

export function loginPath(returnTo: string): string {
  return returnTo === '/' ? '/login' : `/login?next=${encodeURIComponent(returnTo)}`;
}
