import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export const root = join(import.meta.dirname, '..');

export function readPackage() {
  return JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
}

/** Runs Node in the checkout, and answers with its exit status. */
export function runNode(args, options = {}) {
  const env = { ...process.env, NEXT_TELEMETRY_DISABLED: '1', ...options.env };
  return spawnSync(process.execPath, args, { cwd: root, stdio: 'inherit', ...options, env }).status ?? 1;
}

/** Ends this script if the step fails. Its output goes to standard error, which leaves standard output to the server. */
export function step(args, options = {}) {
  const status = runNode(args, { stdio: ['ignore', 2, 2], ...options });
  if (status !== 0) process.exit(status);
}

/** Runs the npm that started this script. On Windows, `npm` itself is not a program. */
export function npm(args, options) {
  step([process.env.npm_execpath, ...args], options);
}
