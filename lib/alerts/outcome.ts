import type { ChannelFailure } from '@/db/schema/alerts';
import type { Cause } from '@/lib/model/cause';

/** What became of one try. A mail that only some recipients took is sent, and has a failure too. */
export type Outcome = {
  isSent: boolean;
  failure?: ChannelFailure;
  /** The service objects to this message, and may well take the next. */
  isMessageRefused?: boolean;
  /** Another try at this message would be refused too. */
  isFinal?: boolean;
  retryAfterSeconds?: number;
};

/** What `sealedSecrets` holds. One that is not set is empty. */
export type ChannelSecrets = { url: string; secret: string; password: string };

/** The longest that one try may take, from the first lookup to the reply. */
export const tryTimeoutMs = 20_000;

/** Just short of that, so that the one who is silent can be named. */
export const silenceMs = tryTimeoutMs - 200;

const mostDetailCharacters = 300;

/** A service's text, already without secrets, as one short line. */
export function failureDetail(text: string): string {
  return [...text.replace(/\s+/g, ' ').trim()].slice(0, mostDetailCharacters).join('');
}

/** For a try that got no further than the proxy. */
export function proxyFailure({ proxy, detail }: Cause): ChannelFailure | undefined {
  return proxy ? { code: 'proxy', detail: failureDetail(detail ? `${proxy} (${detail})` : proxy) } : undefined;
}
