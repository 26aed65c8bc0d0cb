import { pipeline, Readable, type Transform } from 'node:stream';
import { createDeflate, createInflate } from 'node:zlib';
import { ByteReader, type Chunks } from '../byte-reader';
import { Malformed, MessageRefused } from '../failure';
import { oids } from './algorithms';
import { childrenOf, isOid, tags } from './ber';
import type { BerStream } from './ber-stream';
import { sequence, smallInteger, type Wrapper, wrapped } from './der';

const chunkSize = 64 * 1024;

const wrappers: Wrapper[] = [
  [tags.sequence, oids.compressedData],
  [tags.context0],
  [tags.sequence, smallInteger(0), sequence(oids.zlib)],
  [tags.sequence, oids.data],
  [tags.context0],
];

/** A CompressedData. */
export function compressed(content: Chunks): AsyncGenerator<Buffer> {
  // An error reaches the reader through the last stream.
  const deflated = pipeline(Readable.from(content, { objectMode: false }), createDeflate({ chunkSize }), () => {});
  return wrapped(wrappers, tags.octets, deflated);
}

/**
 * What zlib makes of one chunk, or of the end. A pipeline would read ahead, and go on reading the outer layers by
 * itself after a failure.
 */
async function* outputFor(zlib: Transform, chunk: Buffer | null): AsyncGenerator<Buffer> {
  let isWritten = false;
  let wake = (): void => {};
  const onEvent = (): void => wake();
  zlib.on('readable', onEvent).on('close', onEvent);
  if (!chunk) zlib.end();
  else
    zlib.write(chunk, () => {
      isWritten = true;
      wake();
    });
  for (;;) {
    if (zlib.errored) throw new Malformed('The compressed data is not a whole zlib stream.');
    const output: Buffer | null = zlib.read();
    if (output) yield output;
    else if (isWritten || zlib.destroyed) break;
    else await new Promise<void>((resolve) => (wake = resolve));
  }
  zlib.off('readable', onEvent).off('close', onEvent);
}

/** The content of a CompressedData, whose type has been read. */
export async function* inflated(ber: BerStream, maxBytes: number): AsyncGenerator<Buffer> {
  await ber.enter(tags.context0);
  await ber.enter(tags.sequence);
  await ber.element();
  if (!isOid(childrenOf(await ber.element())[0], oids.zlib)) throw new Malformed('The compression is not zlib.');
  await ber.enter(tags.sequence);
  await ber.element();
  await ber.enter(tags.context0);
  const input = new ByteReader(ber.octets(tags.octets));
  const zlib = createInflate({ chunkSize }).on('error', () => {});
  let size = 0;
  for (let hasMore = true; hasMore; ) {
    hasMore = await input.fill(1);
    for await (const chunk of outputFor(zlib, hasMore ? input.take(Infinity) : null)) {
      size += chunk.length;
      if (size > maxBytes)
        throw new MessageRefused(
          'decompression-failed',
          `The content inflates to more than the limit of ${maxBytes} bytes.`,
        );
      yield chunk;
    }
    if (zlib.destroyed) break;
  }
  if (await input.fill(1)) throw new Malformed('There is data after the zlib stream.');
  await ber.finish();
}
