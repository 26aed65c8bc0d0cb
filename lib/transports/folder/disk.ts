import type { Cause } from '@/lib/model/cause';
import { Watchdog } from '../shared/watchdog';
import { TransportError } from '../transport';
import type { Lane } from './lanes';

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

  constructor(error: NodeJS.ErrnoException, path: string) {
    super({ code: causeByErrno[error.code ?? ''] ?? 'rejected', path, detail: error.message });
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
  #failure: TransportError | null = null;
  readonly #waiting = new Set<(error: unknown) => void>();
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

  /** `undo` gets a result that came too late, such as a descriptor that nobody will close. */
  call<T>(work: () => Promise<T>, undo?: (result: T) => void): Promise<T> {
    if (this.#failure) return Promise.reject(this.#failure);
    return new Promise<T>((resolve, reject) => {
      this.#waiting.add(reject);
      this.#watchdog.begin();
      const isAwaited = (): boolean => {
        this.#watchdog.end();
        return this.#waiting.delete(reject);
      };
      this.lane.run(this, () =>
        work().then(
          (result) => (isAwaited() ? resolve(result) : undo?.(result)),
          (error) => isAwaited() && reject(new DiskError(error, this.path)),
        ),
      );
    });
  }

  /** Like `call`, but it never fails, and still takes place after the session has ended. */
  async tidy(work: () => Promise<unknown>): Promise<void> {
    let hasBegun = false;
    const begin = (): Promise<unknown> => {
      hasBegun = true;
      return work().catch(() => {});
    };
    await this.call(begin).catch(() => hasBegun || this.lane.run(null, begin));
  }

  close(code: 'timeout' | 'connection-lost' = 'connection-lost'): void {
    this.#failure ??= new TransportError({ code, path: this.path });
    this.#watchdog.stop();
    this.lane.forget(this);
    for (const reject of this.#waiting) reject(this.#failure);
    this.#waiting.clear();
  }
}
