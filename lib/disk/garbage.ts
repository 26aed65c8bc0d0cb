import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { isMainThread } from 'node:worker_threads';

setFlagsFromString('--expose-gc');
const collect: (options?: { type: 'minor' }) => void = runInNewContext('gc');

const mib = 1024 ** 2;

/**
 * Answers with a function that counts the bytes passing through this thread, and collects garbage by them. By itself V8
 * lets the spent buffers of a large file pile up, to about 100 MB in each thread.
 */
export function garbageCounter(minorEveryBytes: () => number, majorEveryBytes = Infinity): (bytes: number) => void {
  let [untilMinor, untilMajor] = [mib, majorEveryBytes];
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

let frugalUsers = 0;
let roomTimer: NodeJS.Timeout | undefined;

/** V8 counts spent buffers against the heap's limit. With its usual room, each few megabytes start a full collection. */
function giveHeapRoom(): void {
  if (!roomTimer) setFlagsFromString('--heap-growing-percent=150');
  roomTimer = roomTimer?.refresh() ?? setTimeout(takeHeapRoomBack, 1000).unref();
}

function takeHeapRoomBack(): void {
  clearTimeout(roomTimer);
  roomTimer = undefined;
  setFlagsFromString('--heap-growing-percent=0');
}

function nextStepBytes(): number {
  if (frugalUsers > 0 || !isMainThread) return 4 * mib;
  giveHeapRoom();
  return 16 * mib;
}

/** For contents that are streamed to or from the data directory. */
export const countStreamed = garbageCounter(nextStepBytes);

/** Until its answer is called, streams take less memory and a fifth more time. For work that needs much memory itself. */
export function streamFrugally(): () => void {
  frugalUsers++;
  takeHeapRoomBack();
  collect();
  return () => void frugalUsers--;
}

/** Code that is loaded stays, which V8 would take for a need of 30 MB more for short-lived objects. */
export function withoutGrowingHeap<Value>(load: () => Promise<Value>): Promise<Value> {
  setFlagsFromString('--semi-space-growth-factor=1');
  return load().finally(() => setFlagsFromString('--semi-space-growth-factor=2'));
}
