import * as z from 'zod';
import { TransportError } from '@/lib/model/transport-error';
import { type HttpReply, isSuccess } from '@/lib/net/http/message';
import { asNotLanded, asPossiblyLanded } from '../shared/faults';
import type { OutgoingFile } from '../transport';
import { partsOf } from './body';
import { Bucket, etagOf, type S3Request } from './bucket';
import { errorNameOf } from './refusal';

const mib = 1024 ** 2;
const minPartBytes = 16 * mib;
const maxParts = 10_000;
const abortTimeoutMs = 10_000;
export const partsAtOnce = 4;

const startedSchema = z.object({ UploadId: z.string() });
const unfinishedSchema = z.object({ Upload: z.array(z.object({ Key: z.string(), UploadId: z.string() })).default([]) });

/** How long an upload whose link broke waits for its next try, since parts cost money. It outlasts a usual pause. */
const keptForMs = 6 * 3_600_000;

/** `etags` has the stored parts, by their number and MD5. `expiry` is set while it waits for another try. */
type Upload = { key: string; id: string; etags: Map<string, string>; expiry?: NodeJS.Timeout };

/** By file: uploads that are neither complete nor aborted. */
const unfinished = new Map<string, Upload>();

export function partBytesFor(size: number): number {
  return Math.max(minPartBytes, Math.ceil(size / maxParts / mib) * mib);
}

/** Resolves with the store's reply to the completion. An upload that fails is aborted, unless only its link broke. */
export async function putInParts(
  bucket: Bucket,
  file: OutgoingFile,
  key: string,
  condition: S3Request['condition'],
): Promise<HttpReply> {
  const upload = (await resume(bucket, file, key).catch(asNotLanded)) ?? (await start(bucket, file, key));
  unfinished.set(file.id, upload);
  let reply: HttpReply;
  try {
    const etags = await putParts(bucket, file, upload).catch(asNotLanded);
    reply = await complete(bucket, { method: 'POST', key, query: { uploadId: upload.id }, condition }, etags);
  } catch (error) {
    const isBroken = error instanceof TransportError && error.isLinkFailure && bucket.client.isOpen;
    if (isBroken) upload.expiry = setTimeout(() => abort(bucket, file, upload), keptForMs).unref();
    else if (bucket.client.isOpen) await abort(bucket, file, upload);
    else void abort(bucket, file, upload);
    throw error;
  }
  if (isSuccess(reply.status)) unfinished.delete(file.id);
  else await abort(bucket, file, upload);
  return reply;
}

/** The file's earlier upload, if the store still has it. */
async function resume(bucket: Bucket, file: OutgoingFile, key: string): Promise<Upload | null> {
  const upload = unfinished.get(file.id);
  if (!upload?.expiry) return null;
  const query = { uploadId: upload.id, 'max-parts': '1' };
  // Keys that may not list parts can still add them.
  const isThere = upload.key === key && (await bucket.request({ method: 'GET', key, query })).status !== 404;
  clearTimeout(upload.expiry);
  upload.expiry = undefined;
  if (!isThere) await abort(bucket, file, upload);
  return isThere ? upload : null;
}

async function start(bucket: Bucket, file: OutgoingFile, key: string): Promise<Upload> {
  if (unfinished.has(file.id) || file.mayHaveLanded) await abortEarlierUploads(bucket, key).catch(() => {});
  const headers = { 'content-type': 'application/octet-stream' };
  const { UploadId: id } = await bucket
    .read({ method: 'POST', key, query: { uploads: '' }, headers }, 'InitiateMultipartUploadResult', startedSchema)
    .catch(asNotLanded);
  return { key, id, etags: new Map() };
}

async function putParts(bucket: Bucket, file: OutgoingFile, { key, id, etags: stored }: Upload): Promise<string[]> {
  const parts = partsOf(file, partBytesFor(file.size));
  const etags: string[] = [];
  const errors: unknown[] = [];
  const putInTurn = async (): Promise<void> => {
    // The loops share the parts, so one that fails ends them for all.
    for await (const { index, body, headers } of parts) {
      const part = `${index} ${headers['content-md5']}`;
      if (!stored.has(part)) {
        const query = { partNumber: String(index + 1), uploadId: id };
        const reply = await bucket.request({ method: 'PUT', key, query, body, headers });
        if (!isSuccess(reply.status)) throw bucket.refusal(reply, key);
        stored.set(part, etagOf(reply));
      }
      etags[index] = stored.get(part) as string;
    }
  };
  // All must have stopped before the abort, or a part that is still on its way could outlive it.
  await Promise.all(Array.from({ length: partsAtOnce }, () => putInTurn().catch((error) => errors.push(error))));
  if (errors.length > 0) throw errors[0];
  return etags;
}

async function complete(bucket: Bucket, request: S3Request, etags: string[]): Promise<HttpReply> {
  const parts = etags.map((etag, index) => `<Part><PartNumber>${index + 1}</PartNumber><ETag>"${etag}"</ETag></Part>`);
  const body = Buffer.from(`<CompleteMultipartUpload>${parts.join('')}</CompleteMultipartUpload>`);
  const reply = await bucket.request({
    ...request,
    body,
    headers: { 'content-type': 'application/xml' },
    replyBytes: mib,
    sendsKeepAlives: true,
  });
  // The store says 200 before it starts, sends spaces while it works, and only then gives its verdict.
  if (!isSuccess(reply.status) || reply.body.includes('</CompleteMultipartUploadResult>')) return reply;
  const errorName = errorNameOf(reply);
  if (errorName) return { ...reply, status: errorName === 'PreconditionFailed' ? 412 : 500 };
  return asPossiblyLanded(bucket.error('connection-lost', request.key));
}

/** On a connection of its own, since the session may have been closed. */
async function abort({ settings, options }: Bucket, file: OutgoingFile, upload: Upload): Promise<void> {
  const { key, id: uploadId } = upload;
  upload.expiry = undefined;
  const bucket = new Bucket(settings, { concurrency: 1, timeoutMs: Math.min(options.timeoutMs, abortTimeoutMs) });
  const reply = await bucket.request({ method: 'DELETE', key, query: { uploadId } }).catch(() => null);
  if (reply && reply.status < 500) unfinished.delete(file.id);
  bucket.close();
}

async function abortEarlierUploads(bucket: Bucket, key: string): Promise<void> {
  const request = { method: 'GET', query: { uploads: '', prefix: key } };
  for (const { Key, UploadId } of (await bucket.read(request, 'ListMultipartUploadsResult', unfinishedSchema)).Upload) {
    if (Key === key) await bucket.request({ method: 'DELETE', key, query: { uploadId: UploadId } });
  }
}
