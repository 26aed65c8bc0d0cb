import { isWildcard } from './listen';
import type { ServeFlags } from './options';

export type ListenerUrls = { main: URL; partner: URL | null };

/** Where partners reach this installation. Without `--public-url`, the best guess is where the caller reached it. */
export function publicUrlOf(
  { publicUrl, host, partnerHost = host }: Pick<ServeFlags, 'publicUrl' | 'host' | 'partnerHost'>,
  { main, partner }: ListenerUrls,
  callerOrigin = '',
): string {
  if (publicUrl) return publicUrl;
  const reached = /^https?:/.test(callerOrigin) ? (URL.parse(callerOrigin) ?? main) : main;
  if (!partner) return reached.origin;
  const url = new URL(partner);
  if (isWildcard(partnerHost)) url.hostname = reached.hostname;
  return url.origin;
}
