import type { Cause } from '@/lib/model/cause';
import { TransportError } from '@/lib/model/transport-error';
import { decodedChunks, encodingsOf } from '@/lib/net/http/content-encoding';
import { uriEncoded } from '@/lib/net/http/encoding';
import { asksToWait, type HttpReply, headerOf, isSuccess, isWhole } from '@/lib/net/http/message';
import type {
  Entry,
  Facts,
  Features,
  Look,
  Primitives,
  Refusal,
  WriteOptions,
  Written,
} from '../folder-like/primitives';
import { asPossiblyLanded } from '../shared/faults';
import type { OutgoingFile } from '../transport';
import { prefixOf } from './address';
import { bodyOf } from './body';
import { type Bucket, etagOf, type S3Request } from './bucket';
import { findEntry, listEntries } from './listing';
import { putInParts } from './multipart';
import { mayHaveApplied } from './refusal';
import { StoredObjects } from './stored-objects';

const multipartFromBytes = 32 * 1024 ** 2;

/** The objects under one prefix of a bucket, as a folder. */
export class Prefix implements Primitives {
  /** Some stores ignore `If-None-Match`, so only Amazon's is relied on before it has been seen to obey. */
  #obeysConditions: boolean;
  /** Stores round a date differently in a listing and in a header, so dates count only where a listing has no ETags. */
  #listsTags = true;
  #mayList = true;
  readonly #stored: StoredObjects;

  constructor(
    private readonly bucket: Bucket,
    private readonly prefix: string,
  ) {
    this.#obeysConditions = bucket.settings.endpoint === '';
    this.#stored = new StoredObjects(bucket, prefix);
  }

  get features(): Features {
    return { hasAtomicWrites: true, hasExclusiveWrites: this.#obeysConditions && this.bucket.takesConditions };
  }

  get isOpen(): boolean {
    return this.bucket.client.isOpen;
  }

  locationOf(name: string): string {
    return this.bucket.locationOf(this.prefix + name);
  }

  error(code: Cause['code'], name: string, detail?: string): TransportError {
    return this.bucket.error(code, this.prefix + name, detail);
  }

  async stat(name: string): Promise<Look> {
    const key = this.prefix + name;
    const reply = await this.bucket.request({ method: 'HEAD', key });
    if (isSuccess(reply.status)) return this.#factsOf(reply);
    if ((reply.status >= 500 && reply.status !== 501) || asksToWait(reply)) throw this.bucket.refusal(reply, key);
    return reply.status === 404 ? 'absent' : this.#lookInListing(name);
  }

  isKnownFree(name: string): boolean {
    return this.#stored.freeNames.has(name);
  }

  async *list(): AsyncGenerator<Entry[]> {
    for await (const entries of listEntries(this.bucket, this.prefix)) {
      this.#listsTags &&= entries.every(({ version, tag }) => version === null || tag);
      yield entries;
    }
  }

  async *read(name: string, _expectedBytes: number | null, from = 0): AsyncGenerator<Buffer, Facts> {
    const key = this.prefix + name;
    const headers = from > 0 ? { range: `bytes=${from}-` } : undefined;
    const reply = await this.bucket.request({ method: 'GET', key, headers, streams: true });
    const facts = this.#factsOf(reply);
    if (!reply.stream) throw this.bucket.refusal(reply, key);
    try {
      if (!isWhole(reply, from) || (from > 0 && facts.isPacked))
        throw this.error('incomplete', name, headerOf(reply, 'content-range'));
      yield* decodedChunks(reply, reply.stream, this.bucket.client.host, name);
    } finally {
      reply.stream.destroy();
    }
    return { ...facts, size: facts.size === null ? null : from + facts.size };
  }

  async write(name: string, file: OutgoingFile, { isExclusive, onSent }: WriteOptions): Promise<Written> {
    // Requests side by side have no order to keep.
    onSent?.();
    const key = this.prefix + name;
    const condition = isExclusive ? { 'if-none-match': '*' } : undefined;
    const isInParts = file.size > multipartFromBytes;
    const reply = await this.#stored.whileWriting(
      name,
      isInParts ? putInParts(this.bucket, file, key, condition) : this.#put(file, key, condition),
    );
    const { status, wasRepeated } = reply;
    if (isSuccess(status)) {
      const tag = etagOf(reply);
      file.onUploaded?.();
      const stored = await this.#stored.find(name, tag);
      return { reply: tag ? `${status} ETag ${tag}` : String(status), wasRepeated, stored };
    }

    if (status === 412 && !isInParts) this.#obeysConditions = true;
    const error = status === 412 ? this.error('name-taken', name) : this.bucket.refusal(reply, key);
    if (mayHaveApplied(reply)) asPossiblyLanded(error);
    throw error;
  }

  async remove(name: string, version?: Pick<Facts, 'tag'>): Promise<Refusal | null> {
    const tag = version?.tag;
    const key = this.prefix + name;
    const reply = await this.bucket.request({
      method: 'DELETE',
      key,
      condition: tag ? { 'if-match': `"${tag}"` } : undefined,
    });
    if (isSuccess(reply.status)) return null;
    const refusal = reply.status === 412 ? this.error('source-changed', name) : this.bucket.refusal(reply, key);
    if (refusal.isConnectionFault) throw refusal;
    return refusal;
  }

  /** The store copies by itself, up to 5 GiB. */
  async copy(name: string, { tag }: Pick<Facts, 'tag'>, into: Primitives, to: string): Promise<Refusal | null> {
    const { bucket } = this;
    const key = (into as Prefix).prefix + to;
    const source = `/${bucket.settings.bucket}/${uriEncoded(this.prefix + name).replaceAll('%2F', '/')}`;
    const headers = { 'x-amz-copy-source': source, ...(tag && { 'x-amz-copy-source-if-match': `"${tag}"` }) };
    const reply = await bucket.request({ method: 'PUT', key, headers, body: Buffer.alloc(0), sendsKeepAlives: true });
    // The store says 200 before it starts, and its verdict follows.
    if (isSuccess(reply.status) && reply.body.includes('</CopyObjectResult>')) return null;
    const refusal = reply.status === 412 ? this.error('source-changed', name) : bucket.refusal(reply, key);
    if (refusal.isConnectionFault) throw refusal;
    return refusal;
  }

  async subfolder(name: string): Promise<Primitives> {
    return new Prefix(this.bucket, `${this.prefix}${name}/`);
  }

  async folderAt(path: string): Promise<Primitives> {
    return new Prefix(this.bucket, prefixOf(path));
  }

  close(): void {
    this.bucket.close();
  }

  /** Keys that may list but not read get 403 for a HEAD. A listing of that one key spares one of the whole prefix. */
  async #lookInListing(name: string): Promise<Look> {
    if (!this.#mayList) return 'unknown';
    try {
      return await findEntry(this.bucket, this.prefix, name);
    } catch (error) {
      if (!(error instanceof TransportError) || error.cause.code !== 'permission') throw error;
      this.#mayList = false;
      return 'unknown';
    }
  }

  async #put(file: OutgoingFile, key: string, condition: S3Request['condition']): Promise<HttpReply> {
    const { body, headers } = await bodyOf(file);
    const typed = { ...headers, 'content-type': 'application/octet-stream' };
    return this.bucket.request({ method: 'PUT', key, body, sha256: file.sha256, headers: typed, condition });
  }

  #factsOf(reply: HttpReply): Facts {
    // Google's store unpacks a gzip object on the way.
    const isPacked = encodingsOf(reply).length > 0 || headerOf(reply, 'x-goog-stored-content-encoding') === 'gzip';
    const length = isPacked ? undefined : headerOf(reply, 'content-length');
    return {
      kind: 'file',
      size: length === undefined ? null : Number(length),
      modifiedAt: (!this.#listsTags && Date.parse(headerOf(reply, 'last-modified') ?? '')) || null,
      tag: etagOf(reply) || undefined,
      isPacked,
    };
  }
}
