import { hash } from 'node:crypto';
import type { StoredPort } from '@/db/ports/load';
import { versionsText } from '@/db/queue/sources';
import type { SourceFile } from '@/lib/transports/transport';

/**
 * The batches of the last listing in which every file had been taken for good. Most polls of a source that keeps its
 * files list the very same, and then need not ask the database.
 */
export class DoneBatches {
  #digests = new Set<string>();
  #portMark = '';

  /** For one listing. Its answer gives a batch's unfinished keys, and asks `unfinishedIn` only where it must. */
  begin(
    { seq, revision, state }: StoredPort,
    unfinishedIn: (listed: string) => Promise<string[]>,
  ): (batch: SourceFile[]) => Promise<string[]> {
    // Another instance may have received another version since.
    const portMark = `${seq} ${revision} ${state.lastReceivedAt}`;
    const before = portMark === this.#portMark ? this.#digests : undefined;
    const digests = new Set<string>();
    [this.#portMark, this.#digests] = [portMark, digests];
    return async (batch) => {
      const listed = versionsText(batch);
      const digest = hash('sha256', listed, 'base64');
      const keys = before?.has(digest) ? [] : await unfinishedIn(listed);
      if (keys.length === 0) digests.add(digest);
      return keys;
    };
  }
}
