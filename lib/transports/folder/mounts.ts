import { readFile } from 'node:fs/promises';
import { coalesced } from '@/lib/disk/coalesced';

/** This machine's mount points. Only Linux lists them; elsewhere a share's folder goes with the share. */
export const mountPoints = coalesced(async (): Promise<string[]> => {
  if (process.platform !== 'linux') return [];
  const lines = (await readFile('/proc/self/mountinfo', 'utf8')).trimEnd().split('\n');
  // The fifth field, with spaces and the like as octal escapes (proc(5)).
  const unescaped = (text = ''): string =>
    text.replace(/\\([0-7]{3})/g, (_, code) => String.fromCharCode(Number.parseInt(code, 8)));
  return lines.map((line) => unescaped(line.split(' ')[4]));
});

export function isBelow(path: string, mountPoint: string): boolean {
  return mountPoint === '/' || path === mountPoint || path.startsWith(`${mountPoint}/`);
}

/** The innermost of the mount points that a real path is on. */
export function mountPointOf(real: string, all: string[]): string {
  return all.filter((point) => isBelow(real, point)).reduce((a, b) => (b.length > a.length ? b : a), '/');
}
