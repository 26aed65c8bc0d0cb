import { createHash } from 'node:crypto';
import { chanceFor } from './chance';

export type TestFile = {
  name: string;
  sha256: string;
  /** The port that is to deliver it. */
  portId: string;
  /** It was acknowledged, or left at a source. An upload that was cut off and given up need not arrive. */
  isOwed: boolean;
};

export const sha256Of = (bytes: Buffer): string => createHash('sha256').update(bytes).digest('hex');

/** Every file of a run. Most are stored as rows, some as files, and a few take long enough to be cut in half. */
export class TestFiles {
  /** Two versions can share a name, so a file is known by its contents. */
  readonly bySha256 = new Map<string, TestFile>();

  constructor(private readonly seed: number) {}

  make(
    origin: string,
    portId: string,
    isOwed: boolean,
    name = `${origin}-${this.bySha256.size}.bin`,
  ): { file: TestFile; bytes: Buffer } {
    const chance = chanceFor(this.seed, `${origin} ${this.bySha256.size}`);
    const mostBytes = chance.oneIn(20) ? 2_000_000 : chance.oneIn(4) ? 200_000 : 8000;
    const bytes = chance.bytes(chance.between(16, mostBytes));
    const file = { name, sha256: sha256Of(bytes), portId, isOwed };
    this.bySha256.set(file.sha256, file);
    return { file, bytes };
  }
}
