import { ReadRefused } from './read';

/** A read by id found nothing: there is no such thing, or the id from the URL could not be one. */
export function isMissing(error: Error | null): boolean {
  return error instanceof ReadRefused && ['not-found', 'invalid'].includes(error.failure.kind);
}
