import { closeSync, openSync, readSync } from 'node:fs';
import { type Head, headBytes } from '@/lib/model/routes';
import { isShortage } from '@/lib/model/shortage';
import { databaseUnavailable } from '../store/errors';

/** For a head that was dropped, in case a route is saved while its file comes. A write job cannot await the read. */
export function headOnDisk(path: string): Head {
  return {
    includes(text) {
      try {
        return readStart(path).includes(text);
      } catch (error) {
        // The writer repeats a job that fails in this way.
        throw isShortage(error) ? databaseUnavailable() : error;
      }
    },
  };
}

function readStart(path: string): Buffer {
  const head = Buffer.allocUnsafe(headBytes);
  const descriptor = openSync(path, 'r');
  try {
    return head.subarray(0, readSync(descriptor, head));
  } finally {
    closeSync(descriptor);
  }
}
