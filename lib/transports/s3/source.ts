import { z } from 'zod';
import { isSuccess } from '@/lib/net/http/message';
import { asConnectionFault } from '../shared/faults';
import { listingFilter } from '../shared/names';
import type { SourceFile } from '../transport';
import { type Bucket, bareEtag, etagOf } from './bucket';
import { errorNameOf } from './refusal';

const pageSchema = z.object({
  Contents: z
    .array(
      z.object({ Key: z.string(), Size: z.coerce.number(), LastModified: z.string(), ETag: z.string().default('') }),
    )
    .default([]),
  IsTruncated: z.string().optional(),
  NextContinuationToken: z.string().optional(),
  EncodingType: z.string().optional(),
});
type Page = z.infer<typeof pageSchema>;

export function listPage(bucket: Bucket, prefix: string, more: Record<string, string>): Promise<Page> {
  // XML cannot carry every key, so keys are asked for URL-encoded.
  const query = { 'list-type': '2', 'encoding-type': 'url', delimiter: '/', prefix, ...more };
  return bucket.read({ method: 'GET', query }, 'ListBucketResult', pageSchema).catch(asConnectionFault);
}

export async function* listFiles(bucket: Bucket, prefix: string): AsyncGenerator<SourceFile[]> {
  const isWanted = listingFilter(bucket.settings.fileMask);
  for (let token = ''; ; ) {
    const page = await listPage(bucket, prefix, token ? { 'continuation-token': token } : {});
    const files: SourceFile[] = [];
    for (const { Key, Size: size, LastModified, ETag } of page.Contents) {
      const key = page.EncodingType === 'url' ? decodeKey(Key) : Key;
      const name = key.startsWith(prefix) ? key.slice(prefix.length) : '';
      if (name === '' || !isWanted(name)) continue;
      const modifiedAt = Date.parse(LastModified) || null;
      files.push({
        name,
        key: name,
        isWhole: true,
        version: `${size}:${modifiedAt}:${bareEtag(ETag)}`,
        size,
        modifiedAt,
        precisionMs: ETag ? 0 : 1000,
      });
    }
    if (files.length > 0) yield files;
    if (page.IsTruncated !== 'true') return;
    const next = page.NextContinuationToken;
    token =
      next && next !== token ? next : asConnectionFault(bucket.error('protocol', prefix, 'NextContinuationToken'));
  }
}

export async function* fetchFile(bucket: Bucket, key: string, file: SourceFile): AsyncGenerator<Buffer> {
  const reply = await bucket.request({ method: 'GET', key, streams: true });
  const { stream } = reply;
  if (!stream)
    throw errorNameOf(reply) === 'NoSuchKey' ? bucket.error('source-changed', key) : bucket.refusal(reply, key);
  try {
    if (!isListedVersion(etagOf(reply), file)) throw bucket.error('source-changed', key);
    let size = 0;
    for await (const chunk of stream) {
      size += chunk.length;
      yield chunk;
    }
    if (size !== file.size)
      throw bucket.error(etagOf(reply) ? 'incomplete' : 'source-changed', key, `${size} / ${file.size}`);
  } finally {
    stream.destroy();
  }
}

/** It looks first, because not every store obeys `If-Match` on a delete. */
export async function removeFile(
  bucket: Bucket,
  key: string,
  file: SourceFile,
  etag = listedEtag(file),
): Promise<void> {
  const found = await bucket.head(key);
  if (found === null) return;
  if (found !== 'hidden' && !(isListedVersion(found.etag, file) && (found.size ?? file.size) === file.size)) return;
  const reply = await bucket.request({
    method: 'DELETE',
    key,
    condition: etag ? { 'if-match': `"${etag}"` } : undefined,
  });
  if (isSuccess(reply.status) || reply.status === 404) return;
  if (reply.status !== 412 || !etag) throw bucket.refusal(reply, key);
  // Swift refuses the right ETag of an object that came in parts. A second look tells that from a real change.
  if (found !== 'hidden') await removeFile(bucket, key, file, '');
}

function listedEtag({ version }: SourceFile): string {
  return version?.split(':').slice(2).join(':') ?? '';
}

function isListedVersion(etag: string, file: SourceFile): boolean {
  const listed = listedEtag(file);
  return etag === '' || listed === '' || etag.toLowerCase() === listed.toLowerCase();
}

/** Empty for a key that is not UTF-8. */
function decodeKey(encoded: string): string {
  try {
    return decodeURIComponent(encoded.replaceAll('+', ' '));
  } catch {
    return '';
  }
}
