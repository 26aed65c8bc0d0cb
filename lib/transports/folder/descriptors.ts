import fs from 'node:fs';
import { promisify } from 'node:util';

// Plain descriptors cost less for each small file than the FileHandle of node:fs/promises.
export const open = promisify(fs.open);
export const close = promisify(fs.close);
export const read = promisify(fs.read);
export const write = promisify(fs.write);
export const fstat = promisify(fs.fstat);
export const fsync = promisify(fs.fsync);

export function closeUnawaited(descriptor: number): void {
  fs.close(descriptor, () => {});
}
