export type Peeked = {
  start: Buffer;
  /** Everything, the start included. An error that came while peeking is thrown here, in its place. */
  chunks: AsyncGenerator<Buffer>;
};

/** Reads until `isEnough`, or to the end, without taking anything away from the next reader. */
export async function peek(source: AsyncIterable<Buffer>, isEnough: (start: Buffer) => boolean): Promise<Peeked> {
  const iterator = source[Symbol.asyncIterator]();
  let start: Buffer = Buffer.alloc(0);
  let failure: { error: unknown } | undefined;
  try {
    while (!isEnough(start)) {
      const next = await iterator.next();
      if (next.done) break;
      start = start.length === 0 ? next.value : Buffer.concat([start, next.value]);
    }
  } catch (error) {
    failure = { error };
  }

  async function* chunks(): AsyncGenerator<Buffer> {
    try {
      if (start.length > 0) yield start;
      if (failure) throw failure.error;
      yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      await iterator.return?.();
    }
  }
  return { start, chunks: chunks() };
}
