import { type ChildProcess, execFile, execFileSync, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { chown, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir, userInfo } from 'node:os';
import { delimiter, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { promisify } from 'node:util';
import pg from 'pg';
import { freePort } from './free-port.ts';

// Debian keeps the server's programs off the PATH.
const debianRoot = '/usr/lib/postgresql';
const debianVersions = existsSync(debianRoot) ? readdirSync(debianRoot).sort((a, b) => Number(b) - Number(a)) : [];
const binDir = [
  ...debianVersions.map((version) => join(debianRoot, version, 'bin')),
  ...(process.env.PATH ?? '').split(delimiter),
].find((dir) => existsSync(join(dir, 'initdb')) && existsSync(join(dir, 'postgres')));

/** Why the tests that need PostgreSQL are skipped, or false. In CI they never are. */
export const postgresSkipReason =
  !binDir && !process.env.CI && 'PostgreSQL is not installed (no initdb was found), so its tests are skipped.';

export type Postgres = {
  tcpPort: number;
  /** Of the database `postgres`. */
  url: string;
  /** Makes an empty database, and gives its URL. */
  createDatabase(): Promise<string>;
  /** Starts it again, on the same TCP port. */
  start(): Promise<void>;
  /** `crash` writes no checkpoint, so whatever was not committed is lost and the next start replays the log. */
  stop(how?: 'clean' | 'crash'): Promise<void>;
  /** Stops it and removes its folder. */
  dispose(): Promise<void>;
};

export const postgresUrlOn = (tcpPort: number): string => `postgres://postgres@127.0.0.1:${tcpPort}/postgres`;

/** One statement on a connection of its own. */
export async function queryOnce(url: string, statement: string): Promise<pg.QueryResultRow[]> {
  const client = new pg.Client(url).on('error', () => {});
  try {
    await client.connect();
    return (await client.query(statement)).rows;
  } finally {
    await client.end();
  }
}

/** Plain SQL that `queryOnce` can load into an empty database. */
export async function dumpDatabase(url: string): Promise<string> {
  const flags = ['--inserts', '--no-owner', '--no-privileges', url];
  const { stdout } = await promisify(execFile)(join(binDir ?? '', 'pg_dump'), flags, { maxBuffer: Infinity });
  // These two commands are for psql alone.
  return stdout.replace(/^\\(un)?restrict .*\n/gm, '');
}

/** PostgreSQL refuses to run as root. */
function unprivilegedUser(): { uid: number; gid: number } | undefined {
  const idOf = (flag: string): number => Number(execFileSync('id', [flag, 'nobody']));
  return userInfo().uid === 0 ? { uid: idOf('-u'), gid: idOf('-g') } : undefined;
}

/** A real PostgreSQL on 127.0.0.1. Without `fsync` its data survives its own crash, though not the machine's. */
export async function startPostgres({ tcpPort = 0, fsync = false } = {}): Promise<Postgres> {
  if (!binDir) throw new Error('PostgreSQL is not installed: no initdb was found.');
  tcpPort ||= await freePort();
  const url = postgresUrlOn(tcpPort);
  const user = unprivilegedUser();
  const dir = await mkdtemp(join(tmpdir(), 'breakwater-postgres-'));
  if (user) await chown(dir, user.uid, user.gid);
  const asOwner = { cwd: dir, ...user };
  const initFlags = ['--username=postgres', '--auth=trust', '--encoding=UTF8', '--locale=C', '--no-sync'];
  await promisify(execFile)(join(binDir, 'initdb'), [...initFlags, dir], asOwner);

  const program = join(binDir, 'postgres');
  const settings = { listen_addresses: '127.0.0.1', port: tcpPort, unix_socket_directories: '', fsync };
  const flags = ['-D', dir, ...Object.entries(settings).map(([name, value]) => `--${name}=${value}`)];
  let server: ChildProcess | null = null;
  const killAtExit = (): unknown => server?.kill('SIGQUIT');

  async function start(): Promise<void> {
    if (server) return;
    const started = spawn(program, flags, { ...asOwner, stdio: ['ignore', 'ignore', 'pipe'] });
    server = started;
    process.once('exit', killAtExit);
    let output = '';
    started.stderr.on('data', (text) => {
      output = (output + text).slice(-2000);
    });
    while (!(await queryOnce(url, 'select 1').catch(() => null))) {
      if (started.exitCode !== null) throw new Error(`PostgreSQL did not start: ${output}`);
      await delay(25);
    }
  }

  async function stop(how = 'clean'): Promise<void> {
    const running = server;
    server = null;
    process.off('exit', killAtExit);
    if (running?.kill(how === 'crash' ? 'SIGQUIT' : 'SIGINT')) await once(running, 'exit');
  }

  await start();
  return {
    tcpPort,
    url,
    async createDatabase() {
      const name = `test_${randomUUID().replaceAll('-', '')}`;
      await queryOnce(url, `create database ${name} template template0`);
      return new URL(name, url).href;
    },
    start,
    stop,
    async dispose() {
      await stop('crash');
      await rm(dir, { recursive: true, force: true });
    },
  };
}
