// npm passes signals only to its own child, so its shell execs this script, and the server runs in this very process.
// CommonJS, for the reason in bundle.js.
const { spawnSync } = require('node:child_process');

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Breakwater needs Node 20.19 or later. This is ${process.version}.`);
  process.exit(1);
}

const { status } = spawnSync(process.execPath, [require.resolve('./set-up.js')], { stdio: 'inherit' });
if (status !== 0) process.exit(1);

// npm's script entered this folder, where Windows finds exec.cmd.
process.chdir('..');
process.argv.splice(2, 0, 'serve');
require('../dist/breakwater.js');
