import { createHash } from 'node:crypto';
import { TransportError } from '@/lib/model/transport-error';
import { payloadRange } from '../shared/payload-chunks';
import type { OutgoingFile } from '../transport';
import type { Target } from './final-name';

/** Reads a file at the target, to see how much of ours it is. One that may not be read counts as another. */
export async function compare(
  { folder, looks }: Target,
  name: string,
  file: OutgoingFile,
): Promise<'whole' | 'beginning' | 'other'> {
  const theirs = createHash('sha256');
  let size = 0;
  try {
    for await (const chunk of folder.read(name, file.size)) {
      size += chunk.length;
      if (size > file.size) return 'other';
      theirs.update(chunk);
    }
  } catch (error) {
    if (error instanceof TransportError && !error.isLinkFailure) return 'other';
    throw error;
  }
  const ours = size === file.size ? file.sha256 : await sha256OfBeginning(file, size);
  // A mailbox removes what has been read, and then the partner will never get it.
  if (ours !== theirs.digest('hex') || (await looks.at(name)) === 'absent') return 'other';
  return size === file.size ? 'whole' : 'beginning';
}

async function sha256OfBeginning({ content }: OutgoingFile, size: number): Promise<string> {
  const hash = createHash('sha256');
  const chunks = 'bytes' in content ? [content.bytes.subarray(0, size)] : payloadRange(content, 0, size);
  for await (const chunk of chunks) hash.update(chunk);
  return hash.digest('hex');
}
