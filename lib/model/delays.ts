/** How many files took each delay, by its rounded seconds. Counts can be added and subtracted, which percentiles cannot. */
export type DelayCounts = Record<number, number>;

const unitsInSeconds = [86_400, 3600, 60, 1];
const steps = [
  { from: 20, step: 2 },
  { from: 10, step: 1 },
  { from: 5, step: 0.5 },
  { from: 2, step: 0.2 },
  { from: 0, step: 0.1 },
];

/** Whole seconds, as a round amount of their largest unit that is within 5%. These are stored, so never change them. */
export function roundedDelay(seconds: number): number {
  if (seconds < 20) return Math.max(0, seconds);
  const unit = unitsInSeconds.find((size) => size <= seconds) as number;
  const { step } = steps.find(({ from }) => from <= seconds / unit) as (typeof steps)[number];
  return Math.round(Math.round(seconds / (unit * step)) * unit * step);
}

/** The least delay that this share of the files kept to. Null without any. */
export function percentileOf(delays: DelayCounts, share: number): number | null {
  // Keys that are whole numbers come in ascending order.
  const entries = Object.entries(delays).filter(([, files]) => files > 0);
  let left = Math.ceil(share * entries.reduce((total, [, files]) => total + files, 0));
  for (const [seconds, files] of entries) {
    left -= files;
    if (left <= 0) return Number(seconds);
  }
  return null;
}
