import { setTimeout } from 'node:timers/promises';
import { isShortage } from '@/lib/model/shortage';

const longestWaitMs = 1000;
const defaultTries = 40;

/** Repeats work that fails for want of descriptors or memory, until other work has given some back. */
export async function despiteShortage<Value>(
  work: () => Value | Promise<Value>,
  mayRepeat: (tries: number) => boolean = (tries) => tries < defaultTries,
): Promise<Value> {
  for (let tries = 1; ; tries++) {
    try {
      return await work();
    } catch (error) {
      if (!isShortage(error)) throw error;
      // At random, so that those who wait do not all come back together.
      await setTimeout(Math.min(10 * 2 ** tries, longestWaitMs) * (0.5 + Math.random()));
      if (!mayRepeat(tries)) throw error;
    }
  }
}
