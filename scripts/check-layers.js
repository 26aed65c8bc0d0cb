import { readdirSync, readFileSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import { layerViolations } from './layers.js';
import { root } from './project.js';

const violations = ['app', 'components', 'db', 'lib']
  .flatMap((top) =>
    readdirSync(join(root, top), { recursive: true }).map((name) => posix.join(top, ...name.split(sep))),
  )
  .filter((path) => /(?<!\.test)\.tsx?$/.test(path))
  .flatMap((path) => layerViolations(path, readFileSync(join(root, path), 'utf8')));

if (violations.length > 0) {
  console.error([...violations, 'Imports run one way. The table is in scripts/layers.js.'].join('\n'));
  process.exitCode = 1;
}
