import fs, { type Stats } from 'node:fs';
import { promisify } from 'node:util';

/** Bytes, for a name that is not UTF-8. */
export type DiskPath = string | Buffer;

type Calls = {
  open(path: DiskPath, flags: string | number, mode?: number): number;
  read(descriptor: number, into: Buffer, offset: number, length: number, position: number): number;
  write(descriptor: number, bytes: Buffer, offset: number): number;
  fstat(descriptor: number): Stats;
  close(descriptor: number): void;
  lstat(path: DiskPath): Stats;
  link(from: DiskPath, to: DiskPath): void;
  rename(from: DiskPath, to: DiskPath): void;
  unlink(path: DiskPath): void;
};

/** The short calls, of which a small file needs many. */
export type SystemCalls = {
  [Name in keyof Calls]: (
    ...args: Parameters<Calls[Name]>
  ) => ReturnType<Calls[Name]> | Promise<ReturnType<Calls[Name]>>;
};

const read = promisify(fs.read);
const write = promisify(fs.write);

export const pooled: SystemCalls = {
  open: promisify(fs.open),
  read: async (descriptor, into, offset, length, position) =>
    (await read(descriptor, into, offset, length, position)).bytesRead,
  write: async (descriptor, bytes, offset) => (await write(descriptor, bytes, offset)).bytesWritten,
  fstat: promisify(fs.fstat),
  close: promisify(fs.close),
  lstat: promisify(fs.lstat),
  link: promisify(fs.link),
  rename: promisify(fs.rename),
  unlink: promisify(fs.unlink),
};

/** For a disk that cannot hang by itself. Handing one of these calls to a thread costs several times the call. */
export const direct: SystemCalls = {
  open: fs.openSync,
  read: fs.readSync,
  write: fs.writeSync,
  fstat: fs.fstatSync,
  close: fs.closeSync,
  lstat: fs.lstatSync,
  link: fs.linkSync,
  rename: fs.renameSync,
  unlink: fs.unlinkSync,
};

/** Files up to this size are read, written and removed by short calls. */
export const smallFileBytes = 256 * 1024;

export function callsFor(fileBytes: number, isOnLocalDisk = false): SystemCalls {
  return isOnLocalDisk && fileBytes <= smallFileBytes ? direct : pooled;
}

export const fsync = promisify(fs.fsync);

export function closeUnawaited(descriptor: number): void {
  fs.close(descriptor, () => {});
}
