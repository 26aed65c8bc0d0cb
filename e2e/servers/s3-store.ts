import { createHash, randomUUID } from 'node:crypto';
import type { KeyPair } from './certificates';
import { type Answer, HttpPartner, type PartnerRequest } from './http-partner';
import { rangeAnswer } from './http-range';
import { document, element, type ListingHabits, listing, type StoredObject } from './s3-listing';
import { signatureError } from './s3-signature';

export type S3Call = PartnerRequest & { key: string; query: URLSearchParams };

const digest = (algorithm: string, bytes: Buffer) => createHash(algorithm).update(bytes).digest();

export function s3Error(status: number, name: string): { status: number; body: string } {
  return { ...document('Error', element('Code', name) + element('Message', 'Refused')), status };
}

/** One bucket, in memory, that checks signatures and checksums. Like many compatible stores, it refuses the newer checksums. */
export class S3Store {
  readonly http: HttpPartner;
  readonly keys = { accessKeyId: 'AKIDBREAKWATER', secretAccessKey: 'right/Secret+Key' };
  readonly objects = new Map<string, StoredObject>();
  /** The multipart uploads that are neither completed nor aborted. */
  readonly uploads = new Map<string, { key: string; parts: Buffer[] }>();
  hasBucket = true;
  conditions: 'obeyed' | 'ignored' | 'refused' = 'obeyed';
  listing: ListingHabits = {};
  /** Changes every size that it states. A download then comes in chunks, with no length. */
  statedSize: ((size: number) => number) | undefined;
  /** An object is removed as its download begins. */
  isMailbox = false;
  /** What the keys may not do. */
  denied: ('stat' | 'list' | 'remove')[] = [];
  /** Downloads so far. */
  reads = 0;
  /** Asked first about each request whose signature is good. */
  script: ((call: S3Call) => Answer | undefined) | undefined;
  /** Called with each object that an upload makes. */
  onStored: ((key: string, object: StoredObject) => void) | undefined;

  constructor(tls?: KeyPair) {
    this.http = new HttpPartner(tls);
  }

  get settings() {
    return { endpoint: this.http.url, bucket: 'partner', ...this.keys };
  }

  async start(): Promise<this> {
    this.http.script = (request) => this.#answer(request);
    await this.http.start();
    return this;
  }

  stop(): Promise<void> {
    return this.http.stop();
  }

  put(key: string, bytes: Buffer, headers?: Record<string, string>): StoredObject {
    const object = { bytes, headers, etag: `"${digest('md5', bytes).toString('hex')}"`, modifiedAt: new Date() };
    this.objects.set(key, object);
    return object;
  }

  async #answer(request: PartnerRequest): Promise<Answer> {
    const { headers, body } = request;
    const badSignature = signatureError(request, this.keys);
    if (badSignature) return s3Error(403, badSignature);
    const [path = '', search] = request.path.split('?');
    const [, bucket, ...segments] = path.split('/').map(decodeURIComponent);
    const call = { ...request, key: segments.join('/'), query: new URLSearchParams(search) };
    const scripted = await this.script?.(call);
    if (scripted) return scripted;

    if (bucket !== 'partner' || !this.hasBucket) return s3Error(404, 'NoSuchBucket');
    const action = call.key === '' ? 'list' : { HEAD: 'stat', DELETE: 'remove' }[call.method];
    if (this.denied.some((denied) => denied === action)) return s3Error(403, 'AccessDenied');
    if (Object.keys(headers).some((name) => /checksum|trailer/.test(name))) return s3Error(400, 'InvalidArgument');
    if (this.conditions === 'refused' && (headers['if-none-match'] || headers['if-match']))
      return s3Error(501, 'NotImplemented');
    if (headers['content-md5'] && headers['content-md5'] !== digest('md5', body).toString('base64'))
      return s3Error(400, 'BadDigest');
    const sha256 = headers['x-amz-content-sha256'];
    if (sha256 !== 'UNSIGNED-PAYLOAD' && sha256 !== digest('sha256', body).toString('hex'))
      return s3Error(400, 'XAmzContentSHA256Mismatch');
    if (call.query.has('uploads') || call.query.has('uploadId')) return this.#multipart(call);
    return call.key === '' ? listing(this.objects, call.query, this.listing, this.statedSize) : this.#object(call);
  }

  #object(call: S3Call): Answer {
    if (call.headers['x-amz-copy-source']) return this.#copy(call);
    if (call.method === 'PUT') return this.#store(call, call.body);
    const object = this.objects.get(call.key);
    if (call.method === 'DELETE') {
      const wanted = this.conditions === 'obeyed' && call.headers['if-match'];
      if (object && wanted && wanted !== object.etag) return s3Error(412, 'PreconditionFailed');
      this.objects.delete(call.key);
      return { status: 204 };
    }
    if (!object) return s3Error(404, 'NoSuchKey');
    const isDownload = call.method === 'GET';
    if (isDownload) this.reads++;
    if (isDownload && this.isMailbox) this.objects.delete(call.key);
    const size = this.statedSize?.(object.bytes.length) ?? object.bytes.length;
    const headers = {
      etag: object.etag,
      ...(isDownload && this.statedSize ? { 'transfer-encoding': 'chunked' } : { 'content-length': `${size}` }),
      'last-modified': object.modifiedAt.toUTCString(),
      ...object.headers,
    };
    return rangeAnswer(call.headers, object.bytes, headers);
  }

  #copy({ key, headers }: S3Call): Answer {
    const source = this.objects.get(decodeURIComponent(headers['x-amz-copy-source']).replace('/partner/', ''));
    if (!source) return s3Error(404, 'NoSuchKey');
    if ((headers['x-amz-copy-source-if-match'] ?? source.etag) !== source.etag)
      return s3Error(412, 'PreconditionFailed');
    return document('CopyObjectResult', element('ETag', this.put(key, source.bytes).etag));
  }

  #store({ key, headers }: S3Call, bytes: Buffer): Exclude<Answer, string> {
    const isTaken = this.conditions === 'obeyed' && headers['if-none-match'] && this.objects.has(key);
    if (isTaken) return s3Error(412, 'PreconditionFailed');
    const object = this.put(key, bytes);
    this.onStored?.(key, object);
    return { status: 200, headers: { etag: object.etag } };
  }

  #multipart(call: S3Call): Answer {
    const { method, key, query, body } = call;
    if (method === 'GET' && query.has('uploads')) {
      const uploads = [...this.uploads].map(([id, upload]) =>
        element('Upload', element('Key', upload.key) + element('UploadId', id)),
      );
      return document('ListMultipartUploadsResult', element('Bucket', 'partner') + uploads.join(''));
    }
    const id = query.get('uploadId') ?? randomUUID();
    if (query.has('uploads')) {
      this.uploads.set(id, { key, parts: [] });
      return document('InitiateMultipartUploadResult', element('UploadId', id));
    }
    const parts = this.uploads.get(id)?.parts;
    if (!parts) return s3Error(404, 'NoSuchUpload');
    if (method === 'GET') return document('ListPartsResult', element('UploadId', id));
    if (method === 'PUT') {
      parts[Number(query.get('partNumber'))] = body;
      return { status: 200, headers: { etag: `"${digest('md5', body).toString('hex')}"` } };
    }
    if (method === 'POST') {
      const numbers = [...body.toString().matchAll(/<PartNumber>(\d+)/g)].map(([, number]) => Number(number));
      const stored = this.#store(call, Buffer.concat(numbers.map((number) => parts[number] as Buffer)));
      if (stored.status !== 200) return stored;
    }
    this.uploads.delete(id);
    return method === 'POST' ? document('CompleteMultipartUploadResult', element('Key', 'stored')) : { status: 204 };
  }
}

export function startS3Store(tls?: KeyPair): Promise<S3Store> {
  return new S3Store(tls).start();
}
