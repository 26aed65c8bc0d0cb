import { readFileSync } from 'node:fs';

/** One line of the results. `isMet` is left out where there is no target. */
export type Figure = { work: string; result: string; target?: string; isMet?: boolean };

export type BenchOptions = {
  runs: number;
  /** Multiplies the number of small files, and the size of a large one. */
  scale: number;
  /** Replaces 4 KiB as the size of a small file. */
  fileBytes?: number;
  /** Leaves the peers out. */
  isAlone: boolean;
  /** More flags for the server's Node, such as `--cpu-prof`. */
  nodeFlags: string[];
};

export const percentile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
export const median = (values: number[]) => percentile(values, 0.5);
export const rounded = (value: number) => value.toLocaleString('en', { maximumSignificantDigits: 3 });

export async function elapsedMs(work: () => Promise<unknown>) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function under(work: string, value: number, limit: number, unit: string): Figure {
  return { work, result: `${rounded(value)} ${unit}`, target: `under ${limit} ${unit}`, isMet: value < limit };
}

/** Runs `work` for each index, `width` at a time. */
export async function inParallel(count: number, width: number, work: (index: number) => Promise<unknown>) {
  let next = 0;
  await Promise.all(
    Array.from({ length: width }, async () => {
      while (next < count) await work(next++);
    }),
  );
}

/** From Linux's /proc, whose times are in hundredths of a second. */
export function usageOf(pid: number) {
  const status = readFileSync(`/proc/${pid}/status`, 'utf8');
  const megabytes = (field: string) => (Number(status.match(new RegExp(`${field}:\\s+(\\d+)`))[1]) * 1024) / 1e6;
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11, 13).map(Number);
  return { memoryMb: megabytes('VmRSS'), peakMemoryMb: megabytes('VmHWM'), cpuMs: (user + system) * 10 };
}

/** Answers with the share of the cores that a virtual machine's host has withheld since this call. */
export function watchWithheld() {
  // The eighth of these times is steal.
  const times = () => readFileSync('/proc/stat', 'utf8').split(/\s+/, 9).slice(1).map(Number);
  const before = times();
  return () => {
    const spent = times().map((time, index) => time - before[index]);
    return spent[7] / spent.reduce((sum, time) => sum + time);
  };
}
