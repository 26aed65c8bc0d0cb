import type { Transform } from 'node:stream';
import { createDeflate, createDeflateRaw, createInflate, createInflateRaw, type ZlibOptions } from 'node:zlib';
import { webStreamOf } from './input';

type Formats = Record<string, (options: ZlibOptions) => Transform>;

function streamClassOf(formats: Formats) {
  return class {
    readonly readable: ReadableStream<Uint8Array>;
    readonly writable: WritableStream<Uint8Array>;

    constructor(format: string) {
      const zlib = (formats[format] as Formats[string])({ chunkSize: 64 * 1024 });
      this.readable = webStreamOf(zlib);
      this.writable = new WritableStream({
        write: (chunk) =>
          new Promise((resolve, reject) => zlib.write(chunk, (error) => (error ? reject(error) : resolve()))),
        close: () => void zlib.end(),
        abort: (reason) => void zlib.destroy(reason),
      });
    }
  };
}

// Node 20's own compression streams queue up to 16,384 chunks, which is hundreds of megabytes. These hold one, and serve
// only this thread.
Object.assign(globalThis, {
  CompressionStream: streamClassOf({ deflate: createDeflate, 'deflate-raw': createDeflateRaw }),
  DecompressionStream: streamClassOf({ deflate: createInflate, 'deflate-raw': createInflateRaw }),
});
