import { callsFor, closeUnawaited, type DiskPath, pooled, type SystemCalls } from '@/lib/disk/system-calls';
import type { Cause } from '@/lib/model/cause';
import { isShortage } from '@/lib/model/shortage';
import { TransportError } from '@/lib/model/transport-error';
import { Watchdog } from '@/lib/net/watchdog';
import type { Lane } from './lanes';

type Work<T> = (fs: SystemCalls) => T | Promise<T>;

const causeByErrno: Record<string, Cause['code']> = {
  ENOENT: 'path-missing',
  ENOTDIR: 'path-missing',
  EACCES: 'permission',
  EPERM: 'permission',
  EROFS: 'permission',
  EEXIST: 'name-taken',
  EISDIR: 'name-taken',
  ENOTEMPTY: 'name-taken',
  ENAMETOOLONG: 'name-invalid',
  EINVAL: 'name-invalid',
  EILSEQ: 'name-invalid',
  ENOSPC: 'partner-full',
  EDQUOT: 'partner-full',
  EFBIG: 'too-large',
  ETIMEDOUT: 'timeout',
  ESTALE: 'connection-lost',
  ENOTCONN: 'connection-lost',
  EHOSTDOWN: 'unreachable',
};

/** The partner's file system said no. */
export class DiskError extends TransportError {
  readonly errno: string;

  constructor(thrown: unknown, path: string) {
    const error = thrown as NodeJS.ErrnoException;
    super({
      code: isShortage(error) ? 'shortage' : (causeByErrno[error.code ?? ''] ?? 'rejected'),
      path,
      detail: error.message,
    });
    this.errno = error.code ?? '';
  }
}

export function hasErrno(error: unknown, ...errnos: string[]): boolean {
  return error instanceof DiskError && errnos.includes(error.errno);
}

/** For `.catch`: these errors become null. */
export function nullOn(...errnos: string[]): (error: unknown) => null {
  return (error) => {
    if (hasErrno(error, ...errnos)) return null;
    throw error;
  };
}

/** Makes one session's file system calls. A call cannot be cancelled, so on a time-out its caller stops waiting. */
export class Disk {
  /** The folder is on the local disk that holds our own data: if that hangs, nothing can run anyway. */
  isOurOwn = false;
  #failure: TransportError | null = null;
  readonly #waiting = new Set<(error: unknown) => void>();
  /** Calls that have begun, whether or not anyone still waits for them. */
  readonly #running = new Set<Promise<void>>();
  readonly #watchdog: Watchdog;

  constructor(
    private readonly path: string,
    timeoutMs: number,
    public lane: Lane,
  ) {
    this.#watchdog = new Watchdog(timeoutMs, () => this.close('timeout'));
  }

  get isOpen(): boolean {
    return this.#failure === null;
  }

  /** Runs in the thread pool. `undo` gets a result that came too late, such as a descriptor that nobody will close. */
  call<T>(work: Work<T>, undo?: (result: T) => void): Promise<T> {
    if (this.#failure) return Promise.reject(this.#failure);
    return new Promise<T>((resolve, reject) => {
      this.#waiting.add(reject);
      this.#watchdog.begin();
      const attempt = async (): Promise<void> => {
        try {
          const result = await work(pooled);
          if (this.#waiting.has(reject)) resolve(result);
          else undo?.(result);
        } catch (error) {
          reject(new DiskError(error, this.path));
        }
        this.#waiting.delete(reject);
        this.#watchdog.end();
      };
      this.lane.run(this, () => {
        const running = attempt();
        this.#running.add(running);
        return running.then(() => this.#running.delete(running));
      });
    });
  }

  /** A call that is short if the file that it moves or frees, of `fileBytes`, is small. */
  async short<T>(work: Work<T>, fileBytes = 0, undo?: (result: T) => void): Promise<T> {
    const fs = callsFor(fileBytes, this.isOurOwn);
    if (fs === pooled || this.#failure) return this.call(work, undo);
    try {
      return work(fs);
    } catch (error) {
      throw new DiskError(error, this.path);
    }
  }

  open(path: DiskPath, flags: string | number): Promise<number> {
    return this.short((fs) => fs.open(path, flags), 0, closeUnawaited);
  }

  /** Like `short`, but it never fails, and still takes place after the session has ended. */
  async tidy(work: Work<void>, fileBytes = 0): Promise<void> {
    let hasBegun = false;
    const begin: Work<void> = (fs) => {
      hasBegun = true;
      return work(fs);
    };
    await this.short(begin, fileBytes).catch(() => {
      if (hasBegun) return;
      // A descriptor that is closed under a running call could be another file's by the time that call writes.
      Promise.all(this.#running).then(() => this.lane.run(null, () => Promise.allSettled([work(pooled)])));
    });
  }

  close(code: 'timeout' | 'connection-lost' = 'connection-lost'): void {
    this.#failure ??= new TransportError({ code, path: this.path });
    this.#watchdog.stop();
    this.lane.forget(this);
    for (const reject of this.#waiting) reject(this.#failure);
    this.#waiting.clear();
  }
}
