import { pipeline, Readable, type Transform } from 'node:stream';
import { constants, createBrotliDecompress, createGunzip, createInflate, createInflateRaw } from 'node:zlib';
import { TransportError } from '@/lib/model/transport-error';
import { peek } from '../peek';
import type { HttpReply } from './message';

type Chunks = AsyncIterable<Buffer>;

/** Any other value is a mere label, such as `identity`, `UTF-8` or `aws-chunked`, and browsers pass it over too. */
const compressions = /^(?:(?:x-)?(?:gzip|compress)|deflate|br|zstd)$/;
const mostLayers = 4;
const gzipFileName = /\.(?:gz|gzip|tgz|svgz)$/i;
/** Enough for gzip's header, with a long name in it, and the first bytes after it. */
const gzipStartBytes = 4096;
const options = { chunkSize: 256 * 1024 };

const isGzip = (start: Buffer): boolean => start[0] === 0x1f && start[1] === 0x8b;
const hasZlibHeader = (start: Buffer): boolean =>
  start.length >= 2 && (start.readUInt8() & 0x0f) === 8 && start.readUInt16BE() % 31 === 0;

/** The compressions that the server says it has applied, the outermost first. */
export function encodingsOf({ headers }: HttpReply): string[] {
  const stated = headers['content-encoding'];
  if (!stated) return [];
  return String(stated)
    .toLowerCase()
    .split(',')
    .map((name) => name.trim())
    .filter((name) => compressions.test(name))
    .reverse();
}

/** A body with its `Content-Encoding` undone. Servers apply one whether we asked for it or not. */
export function decodedChunks(reply: HttpReply, chunks: Chunks, host: string, fileName = ''): Chunks {
  const encodings = encodingsOf(reply);
  if (encodings.length > mostLayers) throw undecodable(host, encodings.join(', '));
  return encodings.reduce(
    (encoded, encoding, index) =>
      decoded(encoded, encoding, host, index === encodings.length - 1 && gzipFileName.test(fileName)),
    chunks,
  );
}

/** The same for a body that is held whole, of which at most `mostBytes` are wanted. */
export async function decodeBody(reply: HttpReply, mostBytes: number): Promise<void> {
  async function* chunks(): AsyncGenerator<Buffer> {
    yield* decodedChunks(reply, Readable.from([reply.body]), '');
  }
  const { start, chunks: whole } = await peek(chunks(), ({ length }) => length > mostBytes);
  reply.body = start.subarray(0, mostBytes);
  reply.isCut ||= start.length > mostBytes;
  // The second step meets the error of a broken body, if there was one.
  await whole
    .next()
    .then(() => whole.next())
    .catch(() => Object.assign(reply, { isCut: true }));
  await whole.return(undefined);
}

async function* decoded(source: Chunks, encoding: string, host: string, isGzipFile: boolean): AsyncGenerator<Buffer> {
  const { start, chunks } = await peek(source, ({ length }) => length >= (isGzipFile ? gzipStartBytes : 2));
  const saysGzip = encoding.endsWith('gzip');
  // Plain files are sometimes labelled gzip, and so is `orders.csv.gz`, which must stay what its name says.
  const isAsItShouldBe = saysGzip && (!isGzip(start) || (isGzipFile && !(await holdsGzip(start))));
  if (start.length === 0 || isAsItShouldBe) return yield* chunks;

  const decoder = decoderFor(encoding, start);
  if (!decoder) throw undecodable(host, encoding);
  try {
    yield* pipeline(chunks, decoder, () => {});
  } catch (error) {
    throw error instanceof TransportError ? error : undecodable(host, `${encoding}: ${(error as Error).message}`);
  }
}

function decoderFor(encoding: string, start: Buffer): Transform | undefined {
  if (encoding.endsWith('gzip')) return createGunzip(options);
  // RFC 9110 wants zlib's wrapper, and notes that some servers leave it out.
  if (encoding === 'deflate') return hasZlibHeader(start) ? createInflate(options) : createInflateRaw(options);
  return encoding === 'br' ? createBrotliDecompress(options) : undefined;
}

async function holdsGzip(start: Buffer): Promise<boolean> {
  const gunzip = createGunzip({ finishFlush: constants.Z_SYNC_FLUSH }).end(start);
  const inner = await peek(gunzip, ({ length }) => length >= 2);
  gunzip.destroy();
  return isGzip(inner.start);
}

function undecodable(host: string, detail: string): TransportError {
  return new TransportError({ code: 'protocol', httpReason: 'encoding', host, detail });
}
