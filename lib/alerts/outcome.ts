import type { ChannelFailure } from '@/db/schema/alerts';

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

const mostDetailCharacters = 300;

/** A service's text, already without secrets, as one short line. */
export function failureDetail(text: string): string {
  return [...text.replace(/\s+/g, ' ').trim()].slice(0, mostDetailCharacters).join('');
}
