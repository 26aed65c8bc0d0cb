export type Values = Record<string, string | number>;

/** A key in a catalogue and the values for it. It is put into words at the edge, in the reader's language. */
export type Phrase = { code: string; values?: Values };

/** Spread into a zod check: `.refine(isCron, fieldProblem('cron'))`. The code is a key of the `fields` catalogue. */
export function fieldProblem(code: string, values?: Values): { params: Phrase } {
  return { params: { code, values } };
}

export type ProblemKind =
  | 'invalid'
  | 'unauthenticated'
  | 'forbidden'
  | 'not-found'
  | 'conflict'
  | 'too-large'
  | 'rate-limited'
  | 'storage-full'
  | 'unavailable'
  | 'internal';

/** A refusal that the caller can act on. `code` is a key of the `errors` catalogue. */
export class Problem extends Error {
  constructor(
    readonly kind: ProblemKind,
    readonly code: string,
    readonly values?: Values,
    /** By dotted path, such as `settings.host`. Each code is a key of the `fields` catalogue. */
    readonly fields?: Record<string, Phrase>,
  ) {
    super(code);
  }
}

export type Failure = { kind: ProblemKind; code: string; message: string; fields?: Record<string, string> };

/** Plain data, because Next loads its own copy of each module and `instanceof` fails across that seam. */
export type Result<T> = { ok: true; value: T } | { ok: false; error: Failure };
