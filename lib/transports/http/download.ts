import type { Readable } from 'node:stream';
import type { HttpSettings } from '@/lib/model/port-types/http';
import { TransportError } from '@/lib/model/transport-error';
import { decodedChunks, encodingsOf } from '@/lib/net/http/content-encoding';
import { type HttpReply, headerOf, isWhole } from '@/lib/net/http/message';
import { peek } from '@/lib/net/peek';
import { downloadName } from './disposition';
import type { Endpoint } from './endpoint';
import { RedirectedGet } from './redirects';
import { isPage, pageBytes, pageStartBytes, refuseSignInPage } from './sign-in-page';

/** Not ready yet, nothing there, and nothing new. */
const noFileStatuses = [202, 204, 205, 304];

export type Offer = { name: string; size: number | null; rangeVersion?: string; chunks: AsyncIterable<Buffer> };

/** What a port's receive URL answers to one GET. */
export class Download {
  readonly #get: RedirectedGet;
  #stream: Readable | undefined;

  constructor(
    private readonly endpoint: Endpoint,
    private readonly settings: HttpSettings,
    timeoutMs: number,
  ) {
    this.#get = new RedirectedGet(endpoint, settings, timeoutMs);
  }

  /** Null if there is no file. Its chunks begin at the byte `from`. */
  async start(from = 0): Promise<Offer | null> {
    const reply = await this.#get.start(from > 0 ? { range: `bytes=${from}-` } : {});
    const { host, url } = this.#get;
    this.#stream = reply.stream;
    if (noFileStatuses.includes(reply.status)) return null;
    if (!reply.stream) throw this.endpoint.refusal(reply, false, host);
    if (!isWhole(reply, from)) throw new TransportError({ code: 'incomplete', host, httpStatus: reply.status });

    const disposition = headerOf(reply, 'content-disposition');
    const name = downloadName(disposition, new URL(this.settings.receiveUrl), url);
    const length = encodingsOf(reply).length > 0 ? undefined : headerOf(reply, 'content-length');
    const chunks = decodedChunks(reply, reply.stream, host, name);
    // What the partner marks as an attachment is a file, whatever is in it.
    const isAttachment = /^\s*attachment/i.test(disposition ?? '');
    const size = length === undefined ? null : from + Number(length);
    return {
      name,
      size,
      rangeVersion: rangeVersionOf(reply, size),
      chunks: isAttachment || from > 0 ? chunks : await unlessSignInPage(reply, chunks, host),
    };
  }

  close(): void {
    this.#get.close();
    this.#stream?.destroy();
  }
}

/** Only a URL that stands for one fixed file is asked twice: another may hand out its next file with each GET. */
function rangeVersionOf(reply: HttpReply, size: number | null): string | undefined {
  const etag = headerOf(reply, 'etag');
  const validator = etag?.startsWith('"') ? etag : headerOf(reply, 'last-modified');
  const takesRanges = reply.status === 206 || headerOf(reply, 'accept-ranges')?.toLowerCase() === 'bytes';
  return takesRanges && validator && size !== null ? `${size}:${validator}` : undefined;
}

async function unlessSignInPage(
  reply: HttpReply,
  body: AsyncIterable<Buffer>,
  host: string,
): Promise<AsyncIterable<Buffer>> {
  const { start, chunks } = await peek(
    body,
    (bytes) => bytes.length >= (isPage(reply, bytes) ? pageBytes : pageStartBytes),
  );
  refuseSignInPage(reply, start, host);
  return chunks;
}
