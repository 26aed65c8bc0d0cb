// Installs and builds whatever is missing or out of date. It imports nothing that needs to be installed.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { builtFromPath, sourceFingerprint } from './fingerprint.js';
import { npm, root, runNode, step } from './project.js';

const packagesIn = (lockFile) => JSON.parse(readFileSync(join(root, lockFile), 'utf8')).packages;

/** npm keeps its own record of what it has installed. */
function isInstalled() {
  if (!existsSync(join(root, 'node_modules/.package-lock.json'))) return false;
  const installed = packagesIn('node_modules/.package-lock.json');
  return Object.entries(packagesIn('package-lock.json')).every(
    ([path, { version, optional }]) => path === '' || optional || installed[path]?.version === version,
  );
}

/** False after a change of Node, or an install that skipped scripts. */
function isSqliteBuilt() {
  return runNode(['-e', "require('better-sqlite3')(':memory:')"], { stdio: 'ignore' }) === 0;
}

function isBuilt() {
  const isThere = existsSync(builtFromPath) && existsSync(join(root, '.next/BUILD_ID'));
  return isThere && readFileSync(builtFromPath, 'utf8') === sourceFingerprint();
}

if (!isInstalled()) {
  console.error('Installing dependencies…');
  npm(['ci', '--include=dev', '--no-audit', '--no-fund']);
}
if (!isSqliteBuilt()) {
  console.error('Building SQLite for this Node…');
  npm(['rebuild', 'better-sqlite3', '--ignore-scripts=false']);
}
if (!process.argv.includes('--no-build') && !isBuilt()) {
  console.error('Building Breakwater…');
  step(['scripts/build.js']);
}
