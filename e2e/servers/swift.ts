import { execFile } from 'node:child_process';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { promisify } from 'node:util';
import { freePort } from './free-port';
import { runServer } from './run-server';
import { proxyConfig, ringsProgram, storageConfig, storageKinds, swiftKeys } from './swift-config';

export type Swift = Awaited<ReturnType<typeof startSwift>>;

/**
 * A real OpenStack Swift on 127.0.0.1 with its S3 interface, which checks signatures. Its files need extended
 * attributes, so `parent` must be on a file system that has them.
 */
export async function startSwift(parent = tmpdir()) {
  const root = await mkdtemp(join(parent, 'breakwater-swift-'));
  const stops: (() => Promise<void>)[] = [];
  async function stop(): Promise<void> {
    await Promise.all(stops.map((stopOne) => stopOne()));
    await rm(root, { recursive: true, force: true });
  }
  async function run(kind: string, config: string, tcpPort: number): Promise<void> {
    await writeFile(join(root, `${kind}.conf`), config);
    stops.push(await runServer(`/usr/bin/swift-${kind}-server`, ['--verbose', join(root, `${kind}.conf`)], tcpPort));
  }

  const [tcpPort = 0, memcachedPort = 0, ...storagePorts] = await Promise.all(Array.from({ length: 5 }, freePort));
  await mkdir(join(root, 'devices/disk'), { recursive: true });
  await promisify(execFile)('/usr/bin/python3', ['-c', ringsProgram(root, storagePorts)]);
  stops.push(
    await runServer(
      '/usr/bin/memcached',
      ['-l', '127.0.0.1', '-p', `${memcachedPort}`, '-u', userInfo().username],
      memcachedPort,
    ),
  );
  await Promise.all([
    run('proxy', proxyConfig(root, tcpPort, memcachedPort), tcpPort),
    ...storagePorts.map((port, index) =>
      run(`${storageKinds[index]}`, storageConfig(root, `${storageKinds[index]}`, port), port),
    ),
  ]);

  const endpoint = `http://127.0.0.1:${tcpPort}`;
  const login = await fetch(`${endpoint}/auth/v1.0`, {
    headers: { 'x-auth-user': swiftKeys.accessKeyId, 'x-auth-key': swiftKeys.secretAccessKey },
  });
  const headers = { 'x-auth-token': login.headers.get('x-auth-token') ?? '' };

  /** Swift's own interface, so that what a test sees does not depend on the S3 client under test. */
  async function request(
    method: string,
    path: string,
    body?: Buffer | Readable,
    query = '',
    more = {},
  ): Promise<Response> {
    const url = `${endpoint}/v1/AUTH_test/${path.split('/').map(encodeURIComponent).join('/')}${query}`;
    const response = await fetch(url, {
      method,
      headers: { ...headers, ...more },
      body,
      duplex: 'half',
      redirect: 'error',
    });
    if (!response.ok) throw new Error(`Swift answered ${method} ${path} with ${response.status}`);
    return response;
  }
  const call = async (...ask: Parameters<typeof request>) => Buffer.from(await (await request(...ask)).arrayBuffer());

  return {
    tcpPort,
    /** For an `s3` port, which also needs a bucket and its paths. */
    settings: { endpoint, ...swiftKeys },
    createBucket: (bucket: string) => call('PUT', bucket),
    removeBucket: (bucket: string) => call('DELETE', bucket),
    put: (bucket: string, key: string, body: Buffer | Readable, more = {}) =>
      call('PUT', `${bucket}/${key}`, body, '', more),
    get: (bucket: string, key: string) => call('GET', `${bucket}/${key}`),
    stream: async (bucket: string, key: string) => (await request('GET', `${bucket}/${key}`)).body,
    /** The first 10,000. */
    async keys(bucket: string): Promise<string[]> {
      return JSON.parse(String(await call('GET', bucket, undefined, '?format=json'))).map(
        ({ name }: { name: string }) => name,
      );
    },
    stop,
  };
}
