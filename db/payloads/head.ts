import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { headBytes } from '@/lib/model/routes';
import type { Db } from '../store/connection';
import type { PayloadDisk } from './disk';
import { readContent } from './rows';

/** As much of stored contents as routes look at. Null if they have expired or are missing. */
export async function readHead(db: Db, disk: PayloadDisk, payloadSeq: number | null): Promise<Buffer | null> {
  const content = payloadSeq === null ? null : await readContent(db, disk, payloadSeq);
  if (!content || 'bytes' in content) return content?.bytes ?? null;
  return buffer(createReadStream(content.path, { end: headBytes - 1 })).catch((error) => {
    if (error.code === 'ENOENT') return null;
    throw error;
  });
}
