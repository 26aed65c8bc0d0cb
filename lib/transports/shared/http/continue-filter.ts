import { maxHeaderSize } from 'node:http';
import type { Socket } from 'node:net';

const noBytes = Buffer.alloc(0);
const continueStatus = 'HTTP/1.1 100';
const headersEnd = '\r\n\r\n';

function mayBeContinue(bytes: Buffer): boolean {
  return continueStatus.startsWith(bytes.toString('latin1', 0, continueStatus.length));
}

/**
 * Some servers answer an upload with "100 Continue" unasked, which a client must pass over (RFC 9110, section 15.2).
 * undici drops the socket instead, so that a file which has arrived would be sent again. Make this before undici
 * gets the socket, so that it reads first.
 */
export class ContinueFilter {
  /** The start of a reply that may yet turn out to be one. Null once the real reply has begun. */
  #held: Buffer | null = null;

  constructor(private readonly socket: Socket) {
    socket.on('readable', () => this.#filter());
  }

  watchNextReply(): void {
    this.#held = noBytes;
  }

  #filter(): void {
    const chunk: Buffer | null = this.#held && this.socket.read();
    if (!this.#held || !chunk) return;
    let bytes = this.#held.length > 0 ? Buffer.concat([this.#held, chunk]) : chunk;
    while (mayBeContinue(bytes) && bytes.includes(headersEnd))
      bytes = bytes.subarray(bytes.indexOf(headersEnd) + headersEnd.length);
    this.#held = mayBeContinue(bytes) && bytes.length <= maxHeaderSize ? bytes : null;
    if (!this.#held) this.socket.unshift(bytes);
  }
}
