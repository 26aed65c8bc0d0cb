import type { SourceFile } from '@/lib/transports/transport';

/** `since` is when it last looked different, and `firstAt` when it was first listed. */
type Sighting = { look: string; since: number; firstAt: number };
type Sightings = Map<string, Sighting>;

export type Watched = { unchangedMs: number; watchedMs: number };

/**
 * Remembers since when each waiting file has looked the same. A file's own date proves nothing: a copy tool can keep
 * it, and a server's clock can be slow. After a restart, the watch simply begins again.
 */
export class Settling {
  #sightings: Sightings = new Map();

  /** Files that are not passed in are forgotten. */
  watch(files: SourceFile[], now: number): Watched[] {
    const sightings: Sightings = new Map();
    const watched = files.map(({ key, version, size, changeMark, isWhole, modifiedAt }) => {
      const look = `${version} ${size} ${changeMark}`;
      const earlier = this.#sightings.get(key);
      const since = earlier?.look === look ? Math.min(earlier.since, now) : now;
      const firstAt = Math.min(earlier?.firstAt ?? now, now);
      sightings.set(key, { look, since, firstAt });
      const ageMs = isWhole && modifiedAt !== null ? now - modifiedAt : 0;
      return { unchangedMs: Math.max(now - since, ageMs), watchedMs: now - firstAt };
    });
    this.#sightings = sightings;
    return watched;
  }

  /** Once taken, a name can come back with the same size and time and be a new file. */
  forget(key: string): void {
    this.#sightings.delete(key);
  }

  forgetAll(): void {
    this.#sightings.clear();
  }
}
