import type { SourceFile } from '@/lib/transports/transport';

type Sightings = Map<string, { version: string | null; since: number }>;

/** Remembers since when each waiting file has looked the same. After a restart, the watch simply begins again. */
export class Settling {
  readonly #byPort = new Map<string, Sightings>();

  /**
   * How long each file is known to have been unchanged: by our own watch, or by its time if that is older than the
   * source's clock could be wrong. Files that are not passed in are forgotten.
   */
  unchangedMs(portId: string, files: SourceFile[], clockSlackMs: number, now: number): number[] {
    const before = this.#byPort.get(portId);
    const sightings: Sightings = new Map();
    const durations = files.map(({ name, version, modifiedAt }) => {
      const earlier = before?.get(name);
      const since = earlier?.version === version ? Math.min(earlier.since, now) : now;
      sightings.set(name, { version, since });
      return Math.max(now - since, modifiedAt === null ? 0 : now - modifiedAt - clockSlackMs);
    });
    this.#byPort.set(portId, sightings);
    return durations;
  }

  /** Once taken, a name can come back with the same size and time and be a new file. */
  forgetFile(portId: string, name: string): void {
    const sightings = this.#byPort.get(portId);
    sightings?.delete(name);
    if (sightings?.size === 0) this.#byPort.delete(portId);
  }

  forgetPort(portId: string): void {
    this.#byPort.delete(portId);
  }
}
