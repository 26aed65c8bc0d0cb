import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout } from 'node:timers/promises';

const startWithinMs = 60_000;

/** Runs a server in the foreground until it listens on `tcpPort`. Gives the function that ends it and its children. */
export async function runServer(
  command: string,
  args: string[],
  tcpPort: number,
  host = '127.0.0.1',
): Promise<() => Promise<void>> {
  const child = spawn(command, args, { detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  await once(child, 'spawn');
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (text) => {
      output = (output + text).slice(-2000);
    });
  }
  const isRunning = () => child.exitCode === null && child.signalCode === null;
  const kill = () => isRunning() && process.kill(-(child.pid as number), 'SIGKILL');
  process.once('exit', kill);
  async function stop(): Promise<void> {
    process.off('exit', kill);
    if (kill()) await once(child, 'exit');
  }

  for (const deadline = Date.now() + startWithinMs; !(await isListening(tcpPort, host)); await setTimeout(20)) {
    if (isRunning() && Date.now() < deadline) continue;
    await stop();
    throw new Error(`${command} did not start: ${output}`);
  }
  return stop;
}

async function isListening(tcpPort: number, host: string): Promise<boolean> {
  const socket = connect(tcpPort, host);
  return once(socket, 'connect')
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}
