import { maxHeaderSize } from 'node:http';
import type { Socket } from 'node:net';

const noBytes = Buffer.alloc(0);
const interimExample = 'HTTP/1.1 100';
/** 101 is the last reply on its socket. */
const interimStatus = /^HTTP\/1\.[01] 1(?!01)\d\d$/;
const headersEnd = '\r\n\r\n';

/** Also true of a start that is too short to tell. */
function mayBeInterim(bytes: Buffer): boolean {
  const start = bytes.toString('latin1', 0, interimExample.length);
  return interimStatus.test(start + interimExample.slice(start.length));
}

/**
 * Takes out the 1xx replies that come before the real one, as a client must (RFC 9110, section 15.2). undici drops the
 * socket at a "100 Continue", so that a file which has arrived would be sent again. Make this before undici gets the
 * socket, so that it reads first.
 */
export class InterimFilter {
  #held: Buffer = noBytes;
  /** Null once the real reply has begun. */
  #onInterim: (() => void) | null = null;

  constructor(private readonly socket: Socket) {
    socket.on('readable', () => this.#filter());
  }

  watchNextReply(onInterim: () => void): void {
    this.#onInterim = onInterim;
  }

  stop(): void {
    this.#onInterim = null;
    this.#held = noBytes;
  }

  #filter(): void {
    while (this.#onInterim) {
      const chunk: Buffer | null = this.socket.read();
      if (!chunk) return;
      let bytes = this.#held.length > 0 ? Buffer.concat([this.#held, chunk]) : chunk;
      while (mayBeInterim(bytes) && bytes.includes(headersEnd)) {
        bytes = bytes.subarray(bytes.indexOf(headersEnd) + headersEnd.length);
        this.#onInterim();
      }
      this.#held = bytes;
      if (mayBeInterim(bytes) && bytes.length <= maxHeaderSize) continue;
      this.stop();
      this.socket.unshift(bytes);
    }
  }
}
