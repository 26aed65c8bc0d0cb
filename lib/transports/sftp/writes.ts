import { type SftpClient, safeChunkBytes } from './client';
import type { Refusal } from './replies';

/** A file as it is open on one channel. */
export type OpenFile = { client: SftpClient; handle: Buffer };
type Write = { answer: Promise<null | Refusal>; end: number };

/** One file's writes, in order and without waiting for each answer. Its blocks go to each of its handles in turn. */
export class Writes {
  position: number;
  #blocks = 0;
  #settledBytes: number;
  #chunkBytes: number;
  readonly #client: SftpClient;
  readonly #unsettled: Write[] = [];
  readonly #startedAt = performance.now();

  constructor(
    private readonly handles: [OpenFile, ...OpenFile[]],
    private readonly path: string,
    private readonly from: number,
  ) {
    this.#client = handles[0].client;
    this.position = from;
    this.#settledBytes = from;
    this.#chunkBytes = Math.min(safeChunkBytes, this.#client.writeBytes);
  }

  add(block: Buffer): void {
    const { client, handle } = this.handles[this.#blocks++ % this.handles.length] as OpenFile;
    for (let start = 0; start < block.length; start += this.#chunkBytes) {
      const chunk = block.subarray(start, start + this.#chunkBytes);
      const answer = client.write(handle, this.position, chunk);
      this.position += chunk.length;
      this.#unsettled.push({ answer, end: this.position });
    }
  }

  /** Waits until no more than this is unanswered. */
  async settle(allowedBytes: number): Promise<void> {
    const client = this.#client;
    while (this.position - this.#settledBytes > allowedBytes) {
      const { answer, end } = this.#unsettled.shift() as Write;
      client.expect(await answer, this.path);
      this.#settledBytes = end;
    }
    // Answers are the only sign of progress, so writes stay short on a link where a long one could time out.
    const bytesPerTimeout =
      ((this.#settledBytes - this.from) / (performance.now() - this.#startedAt)) * client.link.timeoutMs;
    if (bytesPerTimeout > 32 * client.writeBytes) this.#chunkBytes = client.writeBytes;
  }
}
