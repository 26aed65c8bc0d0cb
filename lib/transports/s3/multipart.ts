import { z } from 'zod';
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

/** The files whose last upload could not be aborted, because the link was down. Their next try does it. */
const unaborted = new Set<string>();

export function partBytesFor(size: number): number {
  return Math.max(minPartBytes, Math.ceil(size / maxParts / mib) * mib);
}

/** Resolves with the store's reply to the completion. Any upload that does not complete is aborted, since parts cost money. */
export async function putInParts(
  bucket: Bucket,
  file: OutgoingFile,
  key: string,
  condition: S3Request['condition'],
): Promise<HttpReply> {
  if (unaborted.has(file.id) || file.mayHaveLanded) await abortEarlierUploads(bucket, key).catch(() => {});
  const start = {
    method: 'POST',
    key,
    query: { uploads: '' },
    headers: { 'content-type': 'application/octet-stream' },
  };
  const { UploadId: uploadId } = await bucket
    .read(start, 'InitiateMultipartUploadResult', startedSchema)
    .catch(asNotLanded);
  unaborted.add(file.id);
  let reply: HttpReply;
  try {
    const etags = await putParts(bucket, file, key, uploadId).catch(asNotLanded);
    reply = await complete(bucket, { method: 'POST', key, query: { uploadId }, condition }, etags);
  } catch (error) {
    const aborting = abort(bucket, file, key, uploadId);
    // A silent link would only make the cycle wait a second time.
    if (!(error instanceof TransportError && error.cause.code === 'timeout') && bucket.client.isOpen) await aborting;
    throw error;
  }
  if (isSuccess(reply.status)) unaborted.delete(file.id);
  else await abort(bucket, file, key, uploadId);
  return reply;
}

async function putParts(bucket: Bucket, file: OutgoingFile, key: string, uploadId: string): Promise<string[]> {
  const parts = partsOf(file, partBytesFor(file.size));
  const etags: string[] = [];
  const errors: unknown[] = [];
  const putInTurn = async (): Promise<void> => {
    // The loops share the parts, so one that fails ends them for all.
    for await (const { index, body, headers } of parts) {
      const query = { partNumber: String(index + 1), uploadId };
      const reply = await bucket.request({ method: 'PUT', key, query, body, headers });
      if (!isSuccess(reply.status)) throw bucket.refusal(reply, key);
      etags[index] = etagOf(reply);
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
async function abort({ settings, options }: Bucket, file: OutgoingFile, key: string, uploadId: string): Promise<void> {
  const bucket = new Bucket(settings, { concurrency: 1, timeoutMs: Math.min(options.timeoutMs, abortTimeoutMs) });
  const reply = await bucket.request({ method: 'DELETE', key, query: { uploadId } }).catch(() => null);
  if (reply && reply.status < 500) unaborted.delete(file.id);
  bucket.close();
}

async function abortEarlierUploads(bucket: Bucket, key: string): Promise<void> {
  const request = { method: 'GET', query: { uploads: '', prefix: key } };
  for (const { Key, UploadId } of (await bucket.read(request, 'ListMultipartUploadsResult', unfinishedSchema)).Upload) {
    if (Key === key) await bucket.request({ method: 'DELETE', key, query: { uploadId: UploadId } });
  }
}
