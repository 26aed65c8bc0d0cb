import { diskFull } from '@/db/store/errors';
import type { Store } from '@/db/store/store';
import { inboundLimits } from './limits';

const { refusalBurst, refusalsPerSecond, atOnce, atOnceEach, unverifiedShare } = inboundLimits;
const mostCallers = 10_000;

/** What passes through `counted` is held against the share of the disk for unverified messages, until it is released. */
export type DiskQuota = {
  counted<Chunk extends Uint8Array>(chunks: AsyncIterable<Chunk>): AsyncIterable<Chunk>;
  release(): void;
};

/** Keeps callers that have proved nothing yet from using up the processor, the memory or the disk. */
export class Admission {
  /** By caller: when its allowance of refusals is full again. */
  readonly #clearAt = new Map<string, number>();
  readonly #underWay = new Map<string, number>();
  #allUnderWay = 0;
  #unverifiedBytes = 0;

  constructor(private readonly store: Store) {}

  hasTooManyRefusals(caller: string): boolean {
    const behindMs = (this.#clearAt.get(caller) ?? 0) - this.store.clock.elapsedMs();
    return (behindMs / 1000) * refusalsPerSecond >= refusalBurst;
  }

  countRefusal(caller: string): void {
    const from = Math.max(this.#clearAt.get(caller) ?? 0, this.store.clock.elapsedMs());
    this.#clearAt.delete(caller);
    this.#clearAt.set(caller, from + 1000 / refusalsPerSecond);
    if (this.#clearAt.size > mostCallers) this.#clearAt.delete(this.#clearAt.keys().next().value as string);
  }

  /** Answers with the function to call when the request is done, or null if too many are under way. */
  enter(caller: string): (() => void) | null {
    const count = this.#underWay.get(caller) ?? 0;
    if (count >= atOnceEach || this.#allUnderWay >= atOnce) return null;
    this.#underWay.set(caller, count + 1);
    this.#allUnderWay++;
    return () => {
      const left = (this.#underWay.get(caller) as number) - 1;
      if (left > 0) this.#underWay.set(caller, left);
      else this.#underWay.delete(caller);
      this.#allUnderWay--;
    };
  }

  diskQuota(): DiskQuota {
    const held = { bytes: 0 };
    return {
      counted: (chunks) => this.#counted(chunks, held),
      release: () => {
        this.#unverifiedBytes -= held.bytes;
      },
    };
  }

  async *#counted<Chunk extends Uint8Array>(
    chunks: AsyncIterable<Chunk>,
    held: { bytes: number },
  ): AsyncGenerator<Chunk> {
    for await (const chunk of chunks) {
      held.bytes += chunk.length;
      this.#unverifiedBytes += chunk.length;
      // Small messages still pass while large ones have taken the share.
      if (held.bytes > 1024 ** 2) {
        const { freeBytes } = await this.store.disk.space();
        const roomBytes = freeBytes - (await this.store.settings()).storage.minFreeBytes + this.#unverifiedBytes;
        if (this.#unverifiedBytes > unverifiedShare * roomBytes) throw diskFull();
      }
      yield chunk;
    }
  }
}
