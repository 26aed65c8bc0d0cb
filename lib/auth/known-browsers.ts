import type { Vault } from '@/db/store/vault';
import { openCookie, sealCookie } from './sealed-cookies';
import { newSecret } from './secrets';

/** A browser, and who has logged in with it. An address cannot tell that: behind a proxy, everyone has the same. */
type KnownBrowser = { id: string; userIds: string[] };

const maxUsers = 10;

export function cookieAfterLogin(vault: Vault, cookie: string | undefined, userId: string): string {
  const { id = newSecret(), userIds = [] } = openCookie<KnownBrowser>(vault, 'known-browser', cookie) ?? {};
  return sealCookie(vault, 'known-browser', { id, userIds: [...new Set([userId, ...userIds])].slice(0, maxUsers) });
}

/** The browser's id, if this user has logged in with it. */
export function knownBrowserOf(vault: Vault, cookie: string | undefined, userId: string): string | undefined {
  const browser = openCookie<KnownBrowser>(vault, 'known-browser', cookie);
  return browser?.userIds.includes(userId) ? browser.id : undefined;
}
