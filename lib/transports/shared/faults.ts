import { TransportError } from '@/lib/model/transport-error';

/** For `.catch`, where a failure means that no file could go. */
export function asConnectionFault(error: unknown): never {
  throw error instanceof TransportError ? new TransportError(error.cause, { isConnectionFault: true }) : error;
}

/** For `.catch`, where the partner may have the file in spite of the failure. */
export function asPossiblyLanded(error: unknown): never {
  if (!(error instanceof TransportError)) throw error;
  throw new TransportError(error.cause, { isConnectionFault: error.isConnectionFault, mayHaveLanded: true });
}

/** For `.catch`, where nothing can have reached its final name. */
export function asNotLanded(error: unknown): never {
  if (!(error instanceof TransportError) || !error.mayHaveLanded) throw error;
  throw new TransportError(error.cause, { isConnectionFault: error.isConnectionFault });
}
