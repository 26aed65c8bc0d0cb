import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

setFlagsFromString('--expose-gc');
const collect: (options?: { type: 'minor' }) => void = runInNewContext('gc');

/**
 * Answers with a function that counts the bytes passing through this thread, and collects garbage by them. By itself V8
 * lets the spent buffers of a large file pile up, to about 100 MB in each thread.
 */
export function garbageCounter(minorEveryBytes: number, majorEveryBytes = Infinity): (bytes: number) => void {
  let [sinceMinor, sinceMajor] = [0, 0];
  return (bytes) => {
    sinceMinor += bytes;
    sinceMajor += bytes;
    if (sinceMajor >= majorEveryBytes) {
      collect();
      [sinceMinor, sinceMajor] = [0, 0];
    } else if (sinceMinor >= minorEveryBytes) {
      collect({ type: 'minor' });
      sinceMinor = 0;
    }
  };
}

/** For contents that are streamed to or from the data directory. A minor collection takes about a millisecond. */
export const countStreamed = garbageCounter(8 * 1024 ** 2);
