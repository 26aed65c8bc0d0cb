import type { Cause } from './cause';

/** A failure of the partner, or of the way to it. */
export class TransportError extends Error {
  /** No file could go: it happened before a file was offered, or says nothing about the file. */
  readonly isConnectionFault: boolean;
  /** The link failed at a moment when the partner may already have had the whole file. */
  readonly mayHaveLanded: boolean;

  constructor(
    override readonly cause: Cause,
    traits: { isConnectionFault?: boolean; mayHaveLanded?: boolean } = {},
  ) {
    super(cause.detail ? `${cause.code}: ${cause.detail}` : cause.code);
    this.isConnectionFault = traits.isConnectionFault ?? false;
    this.mayHaveLanded = traits.mayHaveLanded ?? false;
  }

  /** As against the server's answer about one file. */
  get isLinkFailure(): boolean {
    return this.isConnectionFault || ['connection-lost', 'timeout', 'shortage'].includes(this.cause.code);
  }
}
