import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { installedChromium } from './browser.js';
import { runNode, step } from './project.js';

const vitest = 'node_modules/vitest/vitest.mjs';
const playwright = 'node_modules/@playwright/test/cli.js';

/** Answers with what is wrong, if there is no browser. */
function setUpBrowser() {
  const path = installedChromium();
  if (path) return existsSync(path) ? null : `CHROMIUM_PATH names ${path}, which does not exist.`;
  if (runNode([playwright, 'install', '--only-shell', 'chromium']) === 0) return null;
  return 'No Chromium is on PATH, and Playwright could not download its own. Install Chromium, or set CHROMIUM_PATH.';
}

/** A runner that fails without a failed test, as on a file that does not load, counts as one failure. */
function runTests(argsFor, countsOf) {
  const folder = mkdtempSync(join(tmpdir(), 'breakwater-report-'));
  const report = join(folder, 'report.json');
  const status = runNode(argsFor(report), { env: { PLAYWRIGHT_JSON_OUTPUT_FILE: report } });
  const [passed, failed] = existsSync(report) ? countsOf(JSON.parse(readFileSync(report, 'utf8'))) : [0, 0];
  rmSync(folder, { recursive: true });
  return { passed, failed: status === 0 ? failed : Math.max(failed, 1) };
}

// For the edit loop: no build, browser or PostgreSQL, and only the named tests, or those that uncommitted changes reach.
if (process.argv.includes('--quick')) {
  step(['scripts/set-up.js', '--no-build']);
  const filters = process.argv.slice(2).filter((argument) => argument !== '--quick');
  const chosen = filters.length > 0 ? filters : ['--changed', '--passWithNoTests'];
  process.exit(runNode([vitest, 'run', '--project', 'unit', '--reporter=dot', ...chosen]));
}

step(['scripts/set-up.js']);
const browserProblem = setUpBrowser();

const unit = runTests(
  (report) => [vitest, 'run', '--reporter=dot', '--reporter=json', `--outputFile.json=${report}`],
  ({ numPassedTests, numFailedTests }) => [numPassedTests, numFailedTests],
);
const journeys = browserProblem
  ? { passed: 0, failed: 1 }
  : runTests(
      () => [playwright, 'test', '--reporter=list,json'],
      ({ stats }) => [stats.expected + stats.flaky, stats.unexpected],
    );

if (browserProblem) console.error(`The browser tests did not run. ${browserProblem}`);
const failed = unit.failed + journeys.failed;
console.log(`${unit.passed + journeys.passed} passed, ${failed} failed`);
process.exitCode = failed === 0 ? 0 : 1;
