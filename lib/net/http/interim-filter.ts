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

/** Where the headers of a reply end: -1 if that is still to come, and 0 for what is no reply. */
function headLength(bytes: Buffer): number {
  if (!'HTTP/'.startsWith(bytes.toString('latin1', 0, 5))) return 0;
  const end = bytes.indexOf(headersEnd);
  return end < 0 ? bytes.indexOf('\n\n') : end;
}

/** Puts spaces for the line breaks inside a header, as a client must (RFC 9112, section 5.2). */
function unfold(head: Buffer): void {
  for (let at = head.indexOf(0x0a); at >= 0; at = head.indexOf(0x0a, at + 1))
    if (head[at - 1] === 0x0d && (head[at + 1] === 0x20 || head[at + 1] === 0x09)) head.fill(0x20, at - 1, at + 1);
}

/**
 * Takes out the 1xx replies that come before the real one, as a client must (RFC 9110, section 15.2). undici drops the
 * socket at a "100 Continue", so that a file which has arrived would be sent again. It also refuses folded headers,
 * so those are unfolded. Make this before undici gets the socket, so that it reads first.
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
      const length = headLength(bytes);
      if (length < 0 && bytes.length <= maxHeaderSize) continue;
      unfold(bytes.subarray(0, Math.max(0, length)));
      this.stop();
      this.socket.unshift(bytes);
    }
  }
}
