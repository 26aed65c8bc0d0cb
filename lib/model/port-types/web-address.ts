import * as z from 'zod';
import { fieldProblem } from '../problem';

/** Null for what is no HTTP or HTTPS URL. */
export function parseWebAddress(address: string): URL | null {
  try {
    const url = new URL(address);
    return /^https?:\/\/[^/\\]/i.test(address) && !/\p{Cc}/u.test(address) ? url : null;
  } catch {
    return null;
  }
}

/** The scheme and host of an HTTP or HTTPS URL. Any other text stays as it is. */
export function originOf(address: string): string {
  return parseWebAddress(address)?.origin ?? address;
}

/** An address that is typed without a scheme is HTTPS. */
export function withScheme(address: string): string {
  const trimmed = address.trim();
  const hasScheme = /^[a-z][a-z\d+.-]*:(?!\d+(?:[/?]|$))/i.test(trimmed);
  return trimmed === '' || hasScheme ? trimmed : `https://${trimmed}`;
}

/** An HTTP or HTTPS URL with no login in it, or the empty text. */
export const webAddress = (): z.ZodString =>
  z
    .string()
    .max(4096)
    .overwrite(withScheme)
    .refine((address) => !/^[^/]*\/\/[^/?#]*[{}]/.test(address), { ...fieldProblem('url-name-in-host'), abort: true })
    .refine((address) => address === '' || parseWebAddress(address), { ...fieldProblem('url-http'), abort: true })
    .refine((address) => !/^[^/]*\/\/[^/?\\]*@/.test(address), fieldProblem('url-login'));
