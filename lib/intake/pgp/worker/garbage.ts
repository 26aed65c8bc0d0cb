import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

setFlagsFromString('--expose-gc');
const collect: (options?: { type: 'minor' }) => void = runInNewContext('gc');

const minorEveryBytes = 2 * 1024 ** 2;
const majorEveryBytes = 64 * 1024 ** 2;
let [sinceMinor, sinceMajor] = [0, 0];

/** The library copies each block several times, and V8 would let over 100 MB of those copies pile up. */
export function countGarbage(bytes: number): void {
  sinceMinor += bytes;
  sinceMajor += bytes;
  if (sinceMajor >= majorEveryBytes) {
    collect();
    [sinceMinor, sinceMajor] = [0, 0];
  } else if (sinceMinor >= minorEveryBytes) {
    collect({ type: 'minor' });
    sinceMinor = 0;
  }
}
