import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort } from './free-port';
import { runServer } from './run-server';

export type RealProxy = { address: string; url: string; stop(): Promise<void> };

export const proxyPassword = 'proxy-s3cret';

/** `config` holds further lines of its configuration file. */
export async function startTinyproxy(config = ''): Promise<RealProxy> {
  const tcpPort = await freePort();
  const folder = await mkdtemp(join(tmpdir(), 'breakwater-tinyproxy-'));
  const file = join(folder, 'tinyproxy.conf');
  const lines = [
    `Port ${tcpPort}`,
    'Listen 127.0.0.1',
    'MaxClients 500',
    'LogLevel Error',
    `BasicAuth office ${proxyPassword}`,
  ];
  await writeFile(file, `${[...lines, config].join('\n')}\n`);
  const stop = await runServer('tinyproxy', ['-d', '-c', file], tcpPort);
  return proxyAt('http', tcpPort, () => stop().then(() => rm(folder, { recursive: true, force: true })));
}

export async function startMicrosocks(): Promise<RealProxy> {
  const tcpPort = await freePort();
  const args = ['-i', '127.0.0.1', '-p', String(tcpPort), '-u', 'office', '-P', proxyPassword];
  return proxyAt('socks5', tcpPort, await runServer('microsocks', args, tcpPort));
}

function proxyAt(scheme: string, tcpPort: number, stop: () => Promise<void>): RealProxy {
  const address = `127.0.0.1:${tcpPort}`;
  return { address, url: `${scheme}://office:${proxyPassword}@${address}`, stop };
}
