import { createHash } from 'node:crypto';
import { chanceFor } from './chance';

export type Parcel = {
  name: string;
  sha256: string;
  /** The port that is to deliver it. */
  portId: string;
  /** It was acknowledged, or left at a source. An upload that was cut off and given up need not arrive. */
  isOwed: boolean;
};

export const sha256Of = (bytes: Buffer): string => createHash('sha256').update(bytes).digest('hex');

/** Every file of a run. Most are stored as rows, some as files, and a few take long enough to be cut in half. */
export class Cargo {
  readonly parcels = new Map<string, Parcel>();

  constructor(private readonly seed: number) {}

  make(origin: string, portId: string, isOwed: boolean): { parcel: Parcel; bytes: Buffer } {
    const name = `${origin}-${this.parcels.size}.bin`;
    const chance = chanceFor(this.seed, name);
    const mostBytes = chance.oneIn(20) ? 2_000_000 : chance.oneIn(4) ? 200_000 : 8000;
    const bytes = chance.bytes(chance.between(16, mostBytes));
    const parcel = { name, sha256: sha256Of(bytes), portId, isOwed };
    this.parcels.set(name, parcel);
    return { parcel, bytes };
  }
}
