import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

setFlagsFromString('--expose-gc');
const collect: (options?: { type: 'minor' }) => void = runInNewContext('gc');

const mib = 1024 ** 2;
/** Past this size of the process, memory counts for more than speed. */
const largeProcessBytes = 240e6;

/**
 * Answers with a function that counts the bytes passing through this thread, and collects garbage by them. By itself V8
 * lets the spent buffers of a large file pile up, to about 100 MB in each thread.
 */
export function garbageCounter(minorEveryBytes: () => number, majorEveryBytes = Infinity): (bytes: number) => void {
  let [untilMinor, untilMajor] = [minorEveryBytes(), majorEveryBytes];
  return (bytes) => {
    untilMinor -= bytes;
    untilMajor -= bytes;
    if (untilMinor > 0) return;
    if (untilMajor > 0) collect({ type: 'minor' });
    else {
      collect();
      untilMajor = majorEveryBytes;
    }
    untilMinor = minorEveryBytes();
  };
}

/** For contents that are streamed to or from the data directory. The shorter step costs an SFTP download a fifth. */
export const countStreamed = garbageCounter(() => (process.memoryUsage.rss() > largeProcessBytes ? 4 : 12) * mib);

/** Code that is loaded stays, which V8 would take for a need of 30 MB more for short-lived objects. */
export function withoutGrowingHeap<Value>(load: () => Promise<Value>): Promise<Value> {
  setFlagsFromString('--semi-space-growth-factor=1');
  return load().finally(() => setFlagsFromString('--semi-space-growth-factor=2'));
}
