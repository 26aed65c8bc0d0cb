import * as z from 'zod';

export type Claims = Record<string, unknown>;

/** A claim may be named by a URL, whose dots are no path. It holds a text, a list, or an object whose keys count. */
export function claimValues(claims: Claims, name: string): string[] {
  const claim = claims[name] ?? name.split('.').reduce<unknown>((holder, part) => Object(holder)[part], claims);
  if (claim === undefined || claim === null) return [];
  return typeof claim === 'object' && !Array.isArray(claim) ? Object.keys(claim) : [claim].flat().map(String);
}

const emailSchema = z.string().trim().toLowerCase().max(254).regex(z.regexes.html5Email);

/** Null if there is none, or the provider says that it is unconfirmed. Many providers say neither. */
export function emailOf(claims: Claims): { email: string; isConfirmed: boolean } | null {
  const { data: email } = emailSchema.safeParse(claims.email ?? claims.preferred_username);
  const verified = String(claims.email_verified);
  if (!email || verified === 'false') return null;
  return { email, isConfirmed: verified === 'true' && Boolean(claims.email) };
}
