import { createReadStream, type ReadStream } from 'node:fs';
import { checkedChunks } from '@/lib/disk/checked-content';
import type { StepInput } from '../../steps/step';
import { countGarbage } from './garbage';

const chunkBytes = 64 * 1024;

/** A job's file. It remembers a failure to read it, which the library would report as a fault of the message. */
export class JobInput {
  failure: unknown;
  #stream: ReadStream | undefined;

  constructor(readonly file: StepInput) {}

  async *chunks(): AsyncGenerator<Uint8Array> {
    const { content } = this.file;
    if ('bytes' in content) return yield content.bytes;
    this.#stream = createReadStream(content.path, { highWaterMark: chunkBytes });
    try {
      for await (const chunk of checkedChunks(this.#stream, this.file)) {
        countGarbage(chunk.length);
        yield chunk;
      }
    } catch (error) {
      this.failure = error;
      throw error;
    }
  }

  close(): void {
    this.#stream?.destroy();
  }
}

export function webStreamOf<Chunk>(chunks: AsyncIterable<Chunk>): ReadableStream<Chunk> {
  return (ReadableStream as unknown as { from(source: AsyncIterable<Chunk>): ReadableStream<Chunk> }).from(chunks);
}
