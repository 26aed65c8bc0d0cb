import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './project.js';

const folders = ['app', 'components', 'lib', 'db', 'public'];
const settings = ['package.json', 'package-lock.json', 'next.config.js', 'postcss.config.js', 'scripts/bundle.js'];

export const builtFromPath = join(root, 'dist', 'built-from');

/** A hash of all that a build is made from. */
export function sourceFingerprint() {
  const sources = folders
    .filter((folder) => existsSync(join(root, folder)))
    .flatMap((folder) => readdirSync(join(root, folder), { recursive: true }).map((name) => join(folder, name)))
    .filter((path) => !path.endsWith('.test.ts') && statSync(join(root, path)).isFile());
  const hash = createHash('sha256');
  for (const path of [...settings, ...sources.sort()]) hash.update(`${path}\0`).update(readFileSync(join(root, path)));
  return hash.digest('hex');
}
