import { DrizzleQueryError } from 'drizzle-orm';
import { Problem } from '@/lib/model/problem';

/** Stops a command before it has done anything. The message is the one line that the user sees. */
export class StartError extends Error {}

/** Drizzle's own message holds the query's parameters, and so file contents and secrets. Only its cause is safe. */
export function withoutQuery(error: unknown): unknown {
  return error instanceof DrizzleQueryError ? error.cause : error;
}

export const databaseUnavailable = (): Problem => new Problem('unavailable', 'database-unavailable');
export const diskFull = (): Problem => new Problem('storage-full', 'disk-full');

/** A locked, unreachable or full store. Nothing was written, and the same job can work later. */
export function isTransient(error: unknown): error is Problem {
  return error instanceof Problem && (error.kind === 'unavailable' || error.kind === 'storage-full');
}

/** For periodic work, which will retry anyway: a transient store error is not reported. */
export function reportUnlessTransient(thrown: unknown, onFault: (error: unknown) => void): void {
  const error = withoutQuery(thrown);
  if (!isTransient(error)) onFault(error);
}
