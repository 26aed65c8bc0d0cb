import fs from 'node:fs';
import { basename, join, posix } from 'node:path';
import ssh2, { type Attributes, type FileEntry, type SFTPWrapper } from 'ssh2';

const { STATUS_CODE, OPEN_MODE, flagsToString } = ssh2.utils.sftp;

type SftpRequest =
  | 'OPEN'
  | 'CLOSE'
  | 'READ'
  | 'WRITE'
  | 'STAT'
  | 'LSTAT'
  | 'FSTAT'
  | 'OPENDIR'
  | 'READDIR'
  | 'MKDIR'
  | 'REMOVE'
  | 'RENAME';

export type SftpFaults = {
  /** Answered with "permission denied". */
  denied?: SftpRequest[];
  /** Never answered. */
  hangs?: SftpRequest[];
  /** Called before each request, with the path that it is about. Throw to refuse it with that message. */
  before?(request: SftpRequest, path: string): void;
  /** A rename replaces a file that has the name. Otherwise it is refused, as the protocol says. */
  overwritesOnRename?: boolean;
  /** Each write is acknowledged, and only half of each file is kept. */
  keepsOnlyPart?: boolean;
  failsOnClose?: boolean;
  mostOpenFiles?: number;
  /** The status for one open file too many. */
  limitStatus?: number;
  mostBytesPerRead?: number;
  statedSize?(size: number): number;
  /** Added to the dates in listings. */
  listingOffsetSeconds?: number;
  omittedFacts?: ('size' | 'date')[];
  removesOnOpen?: boolean;
  /** Counts the files that are opened for reading. */
  reads?: number;
  /** Each file is moved into this map the moment it has its final name. */
  takenFiles?: Map<string, Buffer>;
};

type Open = { path: string; descriptor?: number; isWritten?: boolean; names?: string[] };
type Site = { root: string; faults: SftpFaults; arrivals: string[] };

/** Serves the site's root, one request after another. */
export function serveFiles(sftp: SFTPWrapper, { root, faults, arrivals }: Site): void {
  const handles = new Map<string, Open>();
  let lastHandle = 0;
  const local = (path: string): string => join(root, posix.resolve('/', path));
  const ok = (id: number): void => sftp.status(id, STATUS_CODE.OK);

  /** `handle` gets what the request's first field names: an open handle, or a path. */
  function on<Rest extends unknown[]>(
    request: SftpRequest,
    handle: (id: number, open: Open, ...rest: Rest) => void,
  ): void {
    sftp.on(request, (id: number, subject: string | Buffer, ...rest: Rest) => {
      const open = typeof subject === 'string' ? { path: local(subject) } : handles.get(subject.toString());
      if (faults.hangs?.includes(request)) return;
      if (faults.denied?.includes(request)) return sftp.status(id, STATUS_CODE.PERMISSION_DENIED, 'Permission denied');
      if (!open) return sftp.status(id, STATUS_CODE.FAILURE, 'No such handle');
      if (request === 'CLOSE') handles.delete(subject.toString());
      try {
        faults.before?.(request, open.path);
        handle(id, open, ...rest);
      } catch (error) {
        const { code, message, status } = error;
        sftp.status(
          id,
          code === 'ENOENT' ? STATUS_CODE.NO_SUCH_FILE : (status ?? STATUS_CODE.FAILURE),
          code ?? message,
        );
      }
    });
  }

  function grant(id: number, open: () => Open): void {
    if (handles.size >= (faults.mostOpenFiles ?? Number.POSITIVE_INFINITY))
      throw Object.assign(new Error('Not now'), { status: faults.limitStatus });
    handles.set(String(++lastHandle), open());
    sftp.handle(id, Buffer.from(String(lastHandle)));
  }

  function attributesOf({ mode, uid, gid, size, atimeMs, mtimeMs }: fs.Stats): Attributes {
    const [atime, mtime] = [Math.floor(atimeMs / 1000), Math.floor(mtimeMs / 1000)];
    return { mode, uid, gid, size: faults.statedSize?.(size) ?? size, atime, mtime };
  }

  function listed({ size, atime, mtime, ...rest }: Attributes): Attributes {
    const { omittedFacts = [], listingOffsetSeconds = 0 } = faults;
    return {
      ...rest,
      ...(!omittedFacts.includes('size') && { size }),
      ...(!omittedFacts.includes('date') && { atime, mtime: mtime + listingOffsetSeconds }),
    };
  }

  function arrive(path: string): void {
    if (path.endsWith('.part')) return;
    arrivals.push(basename(path));
    if (faults.takenFiles?.set(basename(path), fs.readFileSync(path))) fs.unlinkSync(path);
  }

  on('OPEN', (id, { path }, flags: number) => {
    grant(id, () => ({
      path,
      descriptor: fs.openSync(path, flagsToString(flags) ?? 'r'),
      isWritten: (flags & OPEN_MODE.WRITE) > 0,
    }));
    if (flags & OPEN_MODE.WRITE) return;
    faults.reads = (faults.reads ?? 0) + 1;
    if (faults.removesOnOpen) fs.unlinkSync(path);
  });
  on('WRITE', (id, { descriptor = -1 }, position: number, data: Buffer) => {
    fs.writeSync(descriptor, data, 0, data.length, position);
    ok(id);
  });
  on('READ', (id, { descriptor = -1 }, position: number, length: number) => {
    const data = Buffer.alloc(Math.min(length, faults.mostBytesPerRead ?? length));
    const count = fs.readSync(descriptor, data, 0, data.length, position);
    if (count === 0) sftp.status(id, STATUS_CODE.EOF);
    else sftp.data(id, data.subarray(0, count));
  });
  on('CLOSE', (id, { path, descriptor, isWritten }) => {
    if (descriptor !== undefined) fs.closeSync(descriptor);
    if (isWritten && faults.failsOnClose) throw new Error('The file could not be stored');
    if (isWritten && faults.keepsOnlyPart) fs.truncateSync(path, fs.statSync(path).size >> 1);
    if (isWritten) arrive(path);
    ok(id);
  });
  on('STAT', (id, { path }) => sftp.attrs(id, attributesOf(fs.statSync(path))));
  on('LSTAT', (id, { path }) => sftp.attrs(id, attributesOf(fs.lstatSync(path))));
  on('FSTAT', (id, { descriptor = -1 }) => sftp.attrs(id, attributesOf(fs.fstatSync(descriptor))));
  on('OPENDIR', (id, { path }) => grant(id, () => ({ path, names: fs.readdirSync(path) })));
  on('READDIR', (id, { path, names = [] }) => {
    if (names.length === 0) return sftp.status(id, STATUS_CODE.EOF);
    const describe = (filename: string): FileEntry[] => {
      // ssh2 sends names as text, so one that is not UTF-8 cannot be listed.
      const stats = fs.lstatSync(join(path, filename), { throwIfNoEntry: false });
      return stats ? [{ filename, longname: filename, attrs: listed(attributesOf(stats)) }] : [];
    };
    sftp.name(id, names.splice(0, 100).flatMap(describe));
  });
  on('MKDIR', (id, { path }) => {
    fs.mkdirSync(path);
    ok(id);
  });
  on('REMOVE', (id, { path }) => {
    fs.unlinkSync(path);
    ok(id);
  });
  on('RENAME', (id, { path }, to: string) => {
    if (!faults.overwritesOnRename && fs.existsSync(local(to))) throw new Error('Failure');
    fs.renameSync(path, local(to));
    arrive(local(to));
    ok(id);
  });
}
