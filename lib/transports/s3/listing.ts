import { unescape as decodedLoosely } from 'node:querystring';
import * as z from 'zod';
import { TransportError } from '@/lib/model/transport-error';
import type { Entry, Look } from '../folder-like/primitives';
import { type Bucket, bareEtag } from './bucket';
import { noBucket } from './refusal';

const objectSchema = z.object({
  Key: z.string(),
  Size: z.string().regex(/^\d+$/).transform(Number).nullable().catch(null),
  LastModified: z.string().default(''),
  ETag: z.string().default(''),
});

const pageSchema = z.object({
  Contents: z.array(objectSchema).default([]),
  CommonPrefixes: z.array(z.object({ Prefix: z.string() })).default([]),
  IsTruncated: z.string().default(''),
  NextContinuationToken: z.string().default(''),
  EncodingType: z.string().default(''),
});
type Page = z.infer<typeof pageSchema>;

/** How Hadoop and Amazon EMR mark a folder. */
const folderMark = '_$folder$';

export async function listPage(bucket: Bucket, prefix: string, more: Record<string, string>): Promise<Page> {
  // XML cannot carry every key, so keys are asked for URL-encoded.
  const query = { 'list-type': '2', 'encoding-type': 'url', delimiter: '/', prefix, ...more };
  try {
    return await bucket.read({ method: 'GET', query }, 'ListBucketResult', pageSchema);
  } catch (error) {
    if (!(error instanceof TransportError) || error.isConnectionFault) throw error;
    if (error.cause.code === 'permission')
      throw new TransportError({ ...error.cause, httpReason: 'bucket-denied', path: bucket.locationOf(prefix) });
    if (error.cause.httpStatus !== 404) throw error;
    if (prefix === '') throw noBucket(bucket.client.host, bucket.settings.bucket);
    // Stores that keep objects in folders say this of a prefix that is empty. The top of the bucket tells which it is.
    await listPage(bucket, '', { 'max-keys': '1' });
    if (more['continuation-token'] || more.marker) throw error;
    return pageSchema.parse({});
  }
}

/** What is directly under a prefix. */
export async function* listEntries(bucket: Bucket, prefix: string): AsyncGenerator<Entry[]> {
  const folders = new Set<string>();
  /** Held back to the end, since some programs mark a folder with an empty object of its name. */
  const empty: Entry[] = [];
  for await (const page of pagesOf(bucket, prefix)) {
    if (page === 'cut') {
      yield [{ ...withoutFacts(prefix || '/', null), problem: 'listing-cut' }];
      break;
    }
    const files: Entry[] = [];
    const objects = [...page.Contents, ...page.CommonPrefixes.map(({ Prefix }) => objectSchema.parse({ Key: Prefix }))];
    for (const object of objects) {
      const key = keyOf(page, object.Key);
      if (key === null)
        files.push({
          ...withoutFacts(decodedLoosely(object.Key.replaceAll('+', ' ')).slice(prefix.length), 'file'),
          problem: 'name-encoding',
        });
      if (!key?.startsWith(prefix) || key === prefix) continue;
      const name = key.slice(prefix.length);
      if (name.includes('/')) folders.add(name.slice(0, name.indexOf('/')) || '/');
      else if (name.endsWith(folderMark) && !object.Size) folders.add(name.slice(0, -folderMark.length) || name);
      else (object.Size === 0 ? empty : files).push(entryOf(name, object));
    }
    yield files;
  }
  yield [
    ...empty.filter(({ name }) => !folders.has(name)),
    ...[...folders].map((name) => withoutFacts(name, 'folder')),
  ];
}

/** A key usually sorts before all others that begin with it, but not in every store. */
export async function findEntry(bucket: Bucket, prefix: string, name: string): Promise<Look> {
  const page = await listPage(bucket, prefix + name, { 'max-keys': '1' });
  const object = page.Contents.find(({ Key }) => keyOf(page, Key) === prefix + name);
  if (object) return entryOf(name, object);
  return /true/i.test(page.IsTruncated) ? 'unknown' : 'absent';
}

/** One page of objects, which begins at or shortly before this name. `isLast` only where the store says so. */
export async function entriesFrom(
  bucket: Bucket,
  prefix: string,
  name: string,
  count: number,
): Promise<{ entries: Entry[]; isLast: boolean }> {
  const characters = [...name];
  const last = characters.pop()?.codePointAt(0) ?? 0;
  const before = prefix + characters.join('') + (last > 0x21 ? String.fromCodePoint(Math.min(last, 0x7f) - 1) : '');
  const page = await listPage(bucket, prefix, { 'start-after': before, 'max-keys': String(Math.min(count, 1000)) });
  return {
    entries: page.Contents.map((object) => entryOf(keyOf(page, object.Key)?.slice(prefix.length) ?? '', object)),
    isLast: /false/i.test(page.IsTruncated) && !page.NextContinuationToken,
  };
}

/** Ends with `cut` if the store has more, and gives no way to it. */
async function* pagesOf(bucket: Bucket, prefix: string): AsyncGenerator<Page | 'cut'> {
  const seenEnds = new Set<string>();
  for (let more = {}; ; ) {
    const page = await listPage(bucket, prefix, more);
    const token = page.NextContinuationToken;
    const lastKeys = [page.Contents.at(-1)?.Key, page.CommonPrefixes.at(-1)?.Prefix];
    const last =
      lastKeys
        .map((key) => keyOf(page, key ?? '') ?? '')
        .sort()
        .at(-1) ?? '';
    if (seenEnds.has(last || token)) return yield 'cut';
    seenEnds.add(last || token);
    yield page;
    if (!token && !/true/i.test(page.IsTruncated)) return;
    if (!token && !last) return yield 'cut';
    // A store that knows only the first version of this request gives no token, and takes a marker.
    more = token ? { 'continuation-token': token } : { 'start-after': last, marker: last };
  }
}

function entryOf(name: string, { Size: size, LastModified, ETag }: z.infer<typeof objectSchema>): Entry {
  const modifiedAt = Date.parse(LastModified) || null;
  const tag = bareEtag(ETag);
  const version = tag || modifiedAt ? `${size}:${modifiedAt}:${tag}` : null;
  const entry = { name, kind: 'file', size, version, isWhole: true } as const;
  if (tag) return { ...entry, tag, modifiedAt, precisionMs: 0 };
  // Then the date tells versions apart, and the reply to a GET has it in whole seconds.
  return { ...entry, modifiedAt: modifiedAt && modifiedAt - (modifiedAt % 1000), precisionMs: 1000 };
}

function withoutFacts(name: string, kind: Entry['kind']): Entry {
  return { name, kind, size: null, modifiedAt: null, version: null, precisionMs: 0 };
}

/** Null for a key that is not UTF-8. */
function keyOf({ EncodingType }: Page, listed: string): string | null {
  try {
    return EncodingType === 'url' ? decodeURIComponent(listed.replaceAll('+', ' ')) : listed;
  } catch {
    return null;
  }
}
