import { closeSync, openSync, readSync } from 'node:fs';
import { type Head, headBytes } from '@/lib/model/routes';

/** For a head that was dropped, in case a route is saved while its file comes. A write job cannot await the read. */
export function headOnDisk(path: string): Head {
  return {
    includes(text) {
      const head = Buffer.allocUnsafe(headBytes);
      const descriptor = openSync(path, 'r');
      try {
        return head.subarray(0, readSync(descriptor, head)).includes(text);
      } finally {
        closeSync(descriptor);
      }
    },
  };
}
