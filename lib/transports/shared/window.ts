const mib = 1024 ** 2;

/** Twice the usual SSH channel window, so that the link is never idle. */
export const windowBytes = 4 * mib;

/** The most of one file that may be on its way, and so the most that a broken link can leave with holes in it. */
export function windowBytesFor(fileBytes: number): number {
  return fileBytes >= 64 * mib ? 2 * windowBytes : windowBytes;
}
