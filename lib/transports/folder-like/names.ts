import { extname } from 'node:path/posix';
import { limits } from '@/lib/model/limits';

/** What we and other programs call a file that is still being written. */
const unfinished = /\.(?:filepart|part|partial|tmp|crdownload)$/i;
const numberedNames = 100;

/** The same on every try, so that a later try replaces what an earlier one left. */
export function temporaryName(fileId: string): string {
  return `.breakwater-${fileId}.part`;
}

/**
 * The names that a file may take, best first. Under `rename` they are `a.csv`, `a (1).csv` and so on, and last one
 * with the file's id, so that a name that is sent daily never runs out and never costs more than 101 looks.
 */
export function* candidateNames(
  file: { id: string; name: string },
  ifExists: 'fail' | 'overwrite' | 'rename',
): Generator<string> {
  yield file.name;
  if (ifExists !== 'rename') return;
  for (let number = 1; number < numberedNames; number++) yield shortened(file.name, ` (${number})`);
  yield shortened(file.name, ` (${file.id})`);
}

/** Puts `mark` before the extension and `suffix` after it, and shortens the rest if the name would be too long. */
export function shortened(name: string, mark: string, suffix = ''): string {
  const extension = extname(name).length <= 16 ? extname(name) : '';
  const room = new Uint8Array(limits.fileNameBytes - Buffer.byteLength(mark + extension + suffix));
  const stem = name.slice(0, name.length - extension.length);
  const { read } = new TextEncoder().encodeInto(stem, room);
  return stem.slice(0, read) + mark + extension + suffix;
}

export function isUnfinished(name: string): boolean {
  return unfinished.test(name);
}
