// The same `serve`, with Next in development mode. A change to the server's own code restarts it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { prepareBundle } from './bundle.js';
import { root, step } from './project.js';

step(['scripts/set-up.js', '--no-build']);
const { context } = await import('esbuild');

let server;
let exited;
let restarted = Promise.resolve();

async function stopServer() {
  server?.kill('SIGTERM');
  await exited;
}

async function restartServer() {
  await stopServer();
  const args = ['--enable-source-maps', '.dev/breakwater.js', 'serve', ...process.argv.slice(2)];
  server = spawn(process.execPath, args, { cwd: root, stdio: 'inherit' });
  exited = once(server, 'exit');
}

const restartOnBuild = {
  name: 'restart',
  setup: (build) =>
    build.onEnd(({ errors }) => {
      if (errors.length === 0) restarted = restarted.then(restartServer);
    }),
};
const bundler = await context({ ...prepareBundle('.dev', { isDevelopment: true }), plugins: [restartOnBuild] });
await bundler.watch();

await new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
await bundler.dispose();
await restarted.then(stopServer);
