import { createHash } from 'node:crypto';

export type Chance = {
  /** From `least` up to, but not including, `most`. */
  between(least: number, most: number): number;
  oneIn(count: number): boolean;
  bytes(count: number): Buffer;
};

/** A stream of choices that depends only on the seed and its purpose, and not on what other streams have drawn. */
export function chanceFor(seed: number, purpose: string): Chance {
  let draws = 0;
  const bytes = (outputLength: number): Buffer =>
    createHash('shake128', { outputLength }).update(`${seed} ${purpose} ${draws++}`).digest();
  const between = (least: number, most: number): number => least + (bytes(4).readUInt32BE() % (most - least));
  return { between, oneIn: (count) => between(0, count) === 0, bytes };
}
