import { buffer } from 'node:stream/consumers';
import { TransportError } from '@/lib/model/transport-error';
import { payloadRange } from '../shared/payload-chunks';
import { windowBytes, windowBytesFor } from '../shared/window';
import type { OutgoingFile, PayloadFile } from '../transport';
import { isPresent } from './looks';
import type { Primitives, Written } from './primitives';

const sampleBytes = 64 * 1024;

export function isResumable({ features }: Primitives, file: OutgoingFile): boolean {
  return features.canResumeWrites === true && file.size >= 2 * windowBytes && 'path' in file.content;
}

/** Writes a large file under its temporary name, and goes on from what a broken link has left there. */
export async function writeResuming(folder: Primitives, name: string, file: OutgoingFile): Promise<Written> {
  const resumed = await resume(folder, name, file).catch((error) => {
    if (error instanceof TransportError && !error.isLinkFailure) return null;
    throw error;
  });
  return resumed ?? folder.write(name, file, { isExclusive: false, from: 0 });
}

async function resume(folder: Primitives, name: string, file: OutgoingFile): Promise<Written | null> {
  const look = await folder.stat(name);
  const from =
    isPresent(look) && look.size !== null && look.size <= file.size ? look.size - windowBytesFor(file.size) : 0;
  if (from < sampleBytes) return null;
  const ours = (start: number, length: number): Promise<Buffer> =>
    buffer(payloadRange(file.content as PayloadFile, start, length));
  const isThere = async (start: number, length: number): Promise<boolean> =>
    (await readRange(folder, name, start, length)).equals(await ours(start, length));

  // A server that empties a file as it opens it leaves zeros before the offset, and they must not pass for ours.
  const seam = from - sampleBytes;
  if (!(await ours(seam, sampleBytes)).some(Boolean) || !(await isThere(seam, sampleBytes))) return null;
  // A file that has been signed anew, with another key, differs only at its two ends.
  if (!(await isThere(0, sampleBytes))) return null;
  const written = await folder.write(name, file, { isExclusive: false, from });
  const stored = written.stored ?? (await folder.stat(name));
  const isWhole = isPresent(stored) && stored.size === file.size && (await isThere(seam, 2 * sampleBytes));
  return isWhole ? { ...written, stored } : null;
}

async function readRange(folder: Primitives, name: string, start: number, length: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of folder.read(name, start + length, start)) {
    chunks.push(chunk);
    size += chunk.length;
    if (size >= length) break;
  }
  return Buffer.concat(chunks).subarray(0, length);
}
