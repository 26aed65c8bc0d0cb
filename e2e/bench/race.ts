import { type BenchOptions, type Figure, median, rounded } from './figures';
import type { Workload } from './workload';

/** Each contestant does the whole work once, checks what arrived, and answers with the milliseconds that count. */
export type Contestant = { label: string; timeMs(): Promise<number> };

/** A peer in each way that might be its best, and how many times its speed the product should reach. */
export type Rival = { ways: Contestant[]; targetRatio: number };

async function bestOf(ways: Contestant[]) {
  if (ways.length === 1) return ways[0];
  const times = [];
  for (const way of ways) times.push(await way.timeMs());
  return ways[times.indexOf(Math.min(...times))];
}

function speedOf({ files }: Workload, ms: number) {
  return files.length === 1
    ? `${rounded(files[0].size / 1024 ** 2 / (ms / 1000))} MiB/s`
    : `${rounded(files.length / (ms / 1000))} files/s`;
}

/** Tries each peer's ways once, then runs the product and the best of them in turn, and compares medians. */
export async function race(
  work: string,
  workload: Workload,
  productMs: () => Promise<number>,
  rivals: Rival[],
  { runs, isAlone }: BenchOptions,
) {
  const peers = [];
  for (const { ways } of isAlone ? [] : rivals) peers.push(await bestOf(ways));
  const timers = [productMs, ...peers.map(({ timeMs }) => timeMs)];
  const times = timers.map(() => []);
  for (let run = 0; run < runs; run++) {
    for (const [index, timeMs] of timers.entries()) times[index].push(await timeMs());
  }
  const [ours, ...theirs] = times.map(median);
  const range = `first run ${speedOf(workload, times[0][0])}`;
  if (isAlone) return [{ work, result: `${speedOf(workload, ours)} (${range})` }];
  return rivals.map(({ targetRatio }, index): Figure => {
    const ratio = theirs[index] / ours;
    return {
      work,
      result: `${speedOf(workload, ours)} (${range}); ${peers[index].label}: ${speedOf(workload, theirs[index])}; ${ratio.toFixed(2)} ×`,
      target: `${targetRatio} ×`,
      isMet: ratio >= targetRatio,
    };
  });
}
