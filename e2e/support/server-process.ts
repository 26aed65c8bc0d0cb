import { type ChildProcess, spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { type RestClient, restClient } from './rest-client';

const builtBin = fileURLToPath(new URL('../../dist/breakwater.js', import.meta.url));

type Launch = { env?: Record<string, string>; cwd?: string; nodeFlags?: string[] };

export type ServerOptions = Launch & {
  /** Without it the server gets a scratch folder, which `dispose` removes. */
  dataDir?: string;
  databaseUrl?: string;
  /** More flags for `serve`, such as `['--instance', 'node-a']`. */
  flags?: string[];
};

export type LogLine = { level?: string; message: string; code?: string; url?: string; [field: string]: unknown };

function spawnBin(args: string[], { env, cwd, nodeFlags = [] }: Launch) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(BREAKWATER_|FORCE_COLOR)/.test(name));
  return spawn(process.execPath, [...nodeFlags, builtBin, ...args], {
    cwd,
    env: { ...Object.fromEntries(inherited), ...env },
  });
}

/** Runs the built command line to its end. */
export async function runCommand(args: string[], options: Launch & { input?: string } = {}) {
  const child = spawnBin(args, options);
  child.stdin.on('error', () => {}).end(options.input);
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { status, stdout, stderr };
}

/** The built product as a real process, on a free TCP port that it keeps across restarts. */
export class ServerProcess {
  url = '';
  /** With an admin's token. */
  api!: RestClient;
  child!: ChildProcess;
  /** The current run's exit status, or the signal that killed it. */
  exited!: Promise<number | string>;
  /** All that every run printed. A line that is not JSON has only a `message`. */
  readonly log: LogLine[] = [];
  readonly #events = new EventEmitter();

  constructor(
    readonly dataDir: string,
    private readonly options: ServerOptions,
  ) {}

  get #storeFlags(): string[] {
    const { databaseUrl } = this.options;
    return ['--data-dir', this.dataDir, ...(databaseUrl ? ['--database-url', databaseUrl] : [])];
  }

  /** Also after `kill` or `stop`. Resolves once the API and the engine are up. */
  async start(): Promise<void> {
    const from = this.log.length;
    const port = this.url ? new URL(this.url).port : '0';
    const child = spawnBin(['serve', '--port', port, ...this.#storeFlags, ...(this.options.flags ?? [])], this.options);
    const killOnExit = () => child.kill('SIGKILL');
    process.once('exit', killOnExit);
    this.child = child;
    this.exited = once(child, 'close').then(([status, signal]) => {
      process.off('exit', killOnExit);
      return status ?? signal;
    });
    for (const input of [child.stdout, child.stderr]) {
      createInterface({ input }).on('line', (line) => {
        this.log.push(line.startsWith('{"') ? JSON.parse(line) : { message: line });
        this.#events.emit('line');
      });
    }
    this.url = (await this.logged(({ code }) => code === 'listening', from)).url as string;
  }

  /** The first line that fits, once it is there. Rejects if the server exits first. */
  async logged(fits: (line: LogLine) => boolean, from = 0): Promise<LogLine> {
    for (let hasExited = false; ; ) {
      const line = this.log.slice(from).find(fits);
      if (line) return line;
      if (hasExited) throw new Error(`The server exited with ${await this.exited}:\n${this.output}`);
      hasExited = (await Promise.race([once(this.#events, 'line'), this.exited.then(() => true)])) === true;
    }
  }

  get output(): string {
    return this.log.map(({ message, stack }) => stack ?? message).join('\n');
  }

  async setupLink(): Promise<string> {
    return (await this.logged(({ code }) => code === 'setup-link')).url as string;
  }

  /** Runs `token`, `user` or `backup` on this server's data. */
  command(args: string[], input?: string) {
    return runCommand([...args, ...this.#storeFlags], { input });
  }

  async apiAs(role: string): Promise<RestClient> {
    return restClient(
      this.url,
      (await this.api.post('/tokens', { name: role, role, ...(role === 'uploader' && { partners: ['Acme'] }) })).token,
    );
  }

  stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<number | string> {
    this.child.kill(signal);
    return this.exited;
  }

  kill(): Promise<number | string> {
    return this.stop('SIGKILL');
  }

  async restart(signal?: NodeJS.Signals): Promise<void> {
    await this.stop(signal);
    await this.start();
  }

  async dispose(): Promise<void> {
    await this.kill();
    if (!this.options.dataDir) await rm(this.dataDir, { recursive: true, force: true });
  }
}

export async function startServer(options: ServerOptions = {}): Promise<ServerProcess> {
  const server = new ServerProcess(options.dataDir ?? (await mkdtemp(join(tmpdir(), 'breakwater-'))), options);
  try {
    await server.start();
    const { status, stdout, stderr } = await server.command(['token', 'create', 'tests', '--role', 'admin']);
    if (status !== 0) throw new Error(stderr);
    server.api = restClient(server.url, stdout.trim());
    return server;
  } catch (error) {
    await server.dispose();
    throw error;
  }
}
