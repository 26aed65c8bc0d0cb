import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import aws4 from 'aws4';
import { XMLParser } from 'fast-xml-parser';
import { freePort } from './free-port';
import { runServer } from './run-server';

/** The gateway takes `BUCKET.` before this name. No DNS has it, so a test resolves it itself. */
export const cephDomain = 's3.ceph.test';
const keys = { accessKeyId: 'AKIDBREAKWATER', secretAccessKey: 'right-secret' };

function configOf(root: string, fsid: string, [monitorPort, osdPort, gatewayPort]: number[]): string {
  return `
[global]
fsid = ${fsid}
mon host = [v2:127.0.0.1:${monitorPort}]
public addr = 127.0.0.1
cluster addr = 127.0.0.1
ms bind msgr1 = false
ms mon client mode = crc
auth cluster required = none
auth service required = none
auth client required = none
run dir = ${root}
crash dir = ${root}
admin socket =
log file =
mon cluster log file =
mon data = ${root}/monitor
mon data avail crit = 0
osd data = ${root}/osd
osd objectstore = memstore
memstore device bytes = 2147483648
osd pool default size = 1
osd pool default pg num = 1
osd pool default pgp num = 1
osd crush chooseleaf type = 0
rgw data = ${root}
rgw dns name = ${cephDomain}
rgw frontends = beast endpoint=127.0.0.1:${gatewayPort}
rgw thread pool size = 32
[osd]
ms bind port min = ${osdPort}
ms bind port max = 65535
`;
}

/** A real Ceph on 127.0.0.1: one monitor, one OSD that keeps its data in memory, and the S3 gateway. */
export async function startCeph() {
  const root = await mkdtemp(join(tmpdir(), 'breakwater-ceph-'));
  const stops: (() => Promise<void>)[] = [];
  async function stop(): Promise<void> {
    await Promise.all(stops.map((stopOne) => stopOne()));
    await rm(root, { recursive: true, force: true });
  }

  const tcpPorts = await Promise.all(Array.from({ length: 3 }, freePort));
  const [monitorPort = 0, osdPort = 0, tcpPort = 0] = tcpPorts;
  const [fsid, osdId] = [randomUUID(), randomUUID()];
  const config = ['-c', join(root, 'ceph.conf')];
  const run = (command: string, ...args: string[]) => promisify(execFile)(command, [...config, ...args]);
  const serve = async (command: string, port: number, ...args: string[]) =>
    stops.push(await runServer(command, [...config, '-f', ...args], port));
  try {
    await writeFile(join(root, 'ceph.conf'), configOf(root, fsid, tcpPorts));
    await mkdir(join(root, 'osd'));
    const map = join(root, 'monmap');
    await run('monmaptool', '--create', '--fsid', fsid, '--addv', 'a', `[v2:127.0.0.1:${monitorPort}]`, map);
    await run('ceph-mon', '--mkfs', '-i', 'a', '--monmap', map);
    await serve('ceph-mon', monitorPort, '-i', 'a');
    await run('ceph', 'osd', 'new', osdId);
    await run('ceph-osd', '--mkfs', '-i', '0', '--osd-uuid', osdId);
    await serve('ceph-osd', osdPort, '-i', '0');
    const login = ['--access-key', keys.accessKeyId, '--secret', keys.secretAccessKey];
    await run('radosgw-admin', 'user', 'create', '--uid', 'partner', '--display-name', 'Partner', ...login);
    await serve('radosgw', tcpPort);
  } catch (error) {
    await stop();
    throw error;
  }

  /** Through `fetch`, so that what a test sees does not depend on the client under test. */
  async function call(method: string, name: string, body?: Buffer, query = '', more = {}): Promise<Buffer> {
    const escaped = (part: string) =>
      encodeURIComponent(part).replace(/[!'()*]/g, (sign) => `%${Buffer.from(sign).toString('hex').toUpperCase()}`);
    const [host, path] = [`127.0.0.1:${tcpPort}`, `/${name.split('/').map(escaped).join('/')}${query}`];
    const unsigned = { 'x-amz-content-sha256': 'UNSIGNED-PAYLOAD', ...more };
    const { headers } = aws4.sign({ service: 's3', host, method, path, headers: unsigned }, keys);
    const response = await fetch(`http://${host}${path}`, { method, headers, body });
    if (!response.ok) throw new Error(`Ceph answered ${method} ${path} with ${await response.text()}`);
    return Buffer.from(await response.arrayBuffer());
  }

  return {
    tcpPort,
    /** For an `s3` port, which also needs a bucket and its paths. */
    settings: { endpoint: `http://127.0.0.1:${tcpPort}`, ...keys },
    createBucket: (bucket: string) => call('PUT', bucket),
    removeBucket: (bucket: string) => call('DELETE', bucket),
    put: (bucket: string, key: string, body: Buffer, headers = {}) =>
      call('PUT', `${bucket}/${key}`, body, '', headers),
    get: (bucket: string, key: string) => call('GET', `${bucket}/${key}`),
    /** The first 1,000. */
    async keys(bucket: string): Promise<string[]> {
      const parser = new XMLParser({ parseTagValue: false, isArray: (name) => name === 'Contents' });
      const { Contents = [] } = parser.parse(await call('GET', bucket)).ListBucketResult;
      return Contents.map(({ Key }: { Key: string }) => Key);
    },
    stop,
  };
}
