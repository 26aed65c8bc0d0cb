import { createHash } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import aws4 from 'aws4';
import type * as z from 'zod';
import type { Cause } from '@/lib/model/cause';
import { limits } from '@/lib/model/limits';
import type { S3Settings } from '@/lib/model/port-types/s3';
import { TransportError } from '@/lib/model/transport-error';
import { HttpClient, type HttpClientOptions } from '@/lib/net/http/client';
import { uriEncoded } from '@/lib/net/http/encoding';
import { asksToWait, type HttpReply, type HttpRequest, headerOf, isSuccess } from '@/lib/net/http/message';
import { Redactor } from '@/lib/net/redactor';
import { bucketUrl } from './address';
import { errorNameOf, mayHaveApplied, noBucket, refusal } from './refusal';
import { readXml } from './xml';

export type S3Request = Pick<HttpRequest, 'method' | 'body' | 'streams' | 'sendsKeepAlives'> & {
  key?: string;
  query?: Record<string, string>;
  headers?: Record<string, string>;
  /** `If-Match` or `If-None-Match`, which is left out for a store that has said it does not know it. */
  condition?: Record<string, string>;
  /** Of the body, if it is known. */
  sha256?: string;
  replyBytes?: number;
};

/** Stores ask clients to repeat a request that fails with one of these. */
const passingStatuses = [500, 502, 503];
const retryDelaysMs = [100, 500];
/** A page of 1,000 keys of 1,024 bytes, each escaped, with room to spare. */
const documentBytes = 8 * 1024 ** 2;
const emptySha256 = createHash('sha256').digest('hex');

/** Signed requests to one bucket. Keys, region and endpoint come from the port's settings and nowhere else. */
export class Bucket {
  readonly client: HttpClient;
  readonly #url: URL;
  readonly #redactor: Redactor;
  #takesConditions = true;

  constructor(
    readonly settings: S3Settings,
    readonly options: HttpClientOptions,
  ) {
    this.#url = bucketUrl(settings);
    this.#redactor = new Redactor([settings.secretAccessKey, settings.sessionToken]);
    this.client = new HttpClient(this.#url, settings, options);
  }

  /** Resolves with any status. */
  async request(request: S3Request): Promise<HttpReply> {
    let wasRepeated = false;
    for (let retries = 0; ; ) {
      const isConditional = request.condition !== undefined && this.#takesConditions;
      const reply = await this.client.request(this.#signed(request, isConditional));
      reply.wasRepeated ||= wasRepeated;
      if (isSuccess(reply.status)) return reply;
      if (isConditional && (reply.status === 501 || errorNameOf(reply) === 'NotImplemented')) {
        this.#takesConditions = false;
        continue;
      }
      const isPassing = passingStatuses.includes(reply.status) || (reply.status === 409 && request.method === 'PUT');
      if (!isPassing || asksToWait(reply) || retries === retryDelaysMs.length) return reply;
      wasRepeated = mayHaveApplied(reply);
      await setTimeout(retryDelaysMs[retries++]);
    }
  }

  /** For a request whose answer is an XML document. */
  async read<Schema extends z.ZodType>(request: S3Request, root: string, schema: Schema): Promise<z.output<Schema>> {
    const reply = await this.request({ ...request, replyBytes: documentBytes });
    if (!isSuccess(reply.status)) throw this.refusal(reply, request.key);
    if (reply.isCut) throw this.error('connection-lost', request.key);
    const document = readXml(reply.body, root, schema);
    // A store that does not look for the bucket where we have put it lists its buckets instead.
    if (reply.body.includes('<ListAllMyBucketsResult')) throw noBucket(this.client.host, this.settings.bucket);
    if (document === undefined)
      throw this.error('protocol', request.key, this.#redactor.clean(reply.body.toString()).slice(0, 200));
    return document;
  }

  /** False once the store has said that it does not know `If-Match` and `If-None-Match`. */
  get takesConditions(): boolean {
    return this.#takesConditions;
  }

  locationOf(key = ''): string {
    return `s3://${this.settings.bucket}/${key}`;
  }

  refusal(reply: HttpReply, key?: string): TransportError {
    const where = { host: this.client.host, bucket: this.settings.bucket, path: this.locationOf(key) };
    return refusal(reply, where, this.#redactor);
  }

  error(code: Cause['code'], key?: string, detail?: string): TransportError {
    return new TransportError({ code, host: this.client.host, path: this.locationOf(key), detail });
  }

  close(): void {
    this.client.close();
  }

  #signed(request: S3Request, isConditional: boolean): HttpRequest {
    const { method, key, query, body, streams, sendsKeepAlives, replyBytes = limits.replyBytes } = request;
    const { accessKeyId, secretAccessKey, sessionToken, region } = this.settings;
    let path = this.#url.pathname;
    if (key) path = `${path === '/' ? '' : path}/${uriEncoded(key).replaceAll('%2F', '/')}`;
    if (query)
      path += `?${Object.entries(query)
        .map(([name, value]) => `${name}=${uriEncoded(value)}`)
        .join('&')}`;
    const sha256 = request.sha256 ?? (body ? 'UNSIGNED-PAYLOAD' : emptySha256);
    let headers: object = {
      host: this.#url.host,
      'x-amz-content-sha256': sha256,
      ...request.headers,
      ...(isConditional && request.condition),
    };
    if (accessKeyId) {
      const unsigned = { service: 's3', region, method, path, headers: headers as Record<string, string> };
      headers = aws4.sign(unsigned, { accessKeyId, secretAccessKey, sessionToken }).headers ?? {};
    }
    return { method, path, headers: Object.entries(headers).flat(), body, streams, sendsKeepAlives, replyBytes };
  }
}

export function bareEtag(etag: string): string {
  return etag.replace(/^W\/|"/g, '');
}

export function etagOf(reply: HttpReply): string {
  return bareEtag(headerOf(reply, 'etag') ?? '');
}
