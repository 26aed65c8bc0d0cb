import { existsSync, readdirSync, readlinkSync } from 'node:fs';

/** The files that this process has open. Only Linux tells; elsewhere there seem to be none. */
export function openFiles(): string[] {
  const descriptors = existsSync('/proc/self/fd') ? readdirSync('/proc/self/fd') : [];
  return descriptors.flatMap((descriptor) => {
    try {
      return readlinkSync(`/proc/self/fd/${descriptor}`);
    } catch {
      // It was closed after the listing.
      return [];
    }
  });
}
