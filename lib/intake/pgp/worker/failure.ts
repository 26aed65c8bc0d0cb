import { ContentDamaged } from '@/lib/disk/checked-content';
import type { Cause } from '@/lib/model/cause';
import type { Failure } from '../jobs';

/** `kind` says whose fault it is. */
export class PgpFailure extends Error {
  constructor(
    readonly kind: 'key' | 'file',
    override readonly cause: Cause,
  ) {
    super(cause.code);
  }
}

export function failureOf(error: unknown): Failure {
  if (error instanceof PgpFailure) return { kind: error.kind, cause: error.cause };
  if (error instanceof ContentDamaged) return { kind: 'damaged' };
  return { kind: 'other', message: String(error), code: (error as NodeJS.ErrnoException | undefined)?.code };
}
