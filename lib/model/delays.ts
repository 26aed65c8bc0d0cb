/** How many files took each delay, by its rounded seconds. */
export type DelayCounts = Record<number, number>;
