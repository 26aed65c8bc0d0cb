import { Budget } from '@/lib/model/budget';

type Call = { owner: object | null; start(): Promise<unknown> };

/**
 * Caps the calls that are in libuv's thread pool for one file system. A call on a hung mount keeps its thread, long
 * after its session has timed out; without a cap, retries would take every thread and stall all other ports.
 */
export class Lane {
  /** Shared by all ports on the file system, so that many busy ones do not use up the process's descriptors. */
  readonly openFiles = new Budget(128);
  #running = 0;
  readonly #waiting = new Set<Call>();

  constructor(private readonly width: number) {}

  /** `start` must not reject. */
  run(owner: object | null, start: () => Promise<unknown>): void {
    if (this.#running < this.width) this.#start(start);
    else this.#waiting.add({ owner, start });
  }

  /** Drops the owner's calls that have not begun. */
  forget(owner: object): void {
    for (const call of this.#waiting) if (call.owner === owner) this.#waiting.delete(call);
  }

  #start(start: Call['start']): void {
    this.#running++;
    start().then(this.#finish);
  }

  readonly #finish = (): void => {
    this.#running--;
    const [next] = this.#waiting;
    if (next && this.#waiting.delete(next)) this.#start(next.start);
  };
}

const lanes = new Map<string | number, Lane>();
const threads = Number(process.env.UV_THREADPOOL_SIZE) || 4;

function lane(key: string | number, share: number): Lane {
  const found = lanes.get(key) ?? new Lane(Math.max(2, Math.floor(threads * share)));
  lanes.set(key, found);
  return found;
}

export function laneOfDevice(device: number): Lane {
  return lane(device, 1 / 4);
}

/** For the first look at a folder, when only its path hints at its file system, as `/mnt/share` does. */
export function laneOfPath(path: string): Lane {
  return lane(path.split(/[\\/]+/, 3).join('/'), 1 / 16);
}
