import { connect } from 'node:net';
import { pipeline } from 'node:stream';
import { HttpPartner } from './http-partner';

export const password = 'p@ss:w/rd#1';

/** An HTTP proxy on 127.0.0.1 that demands a login, and notes where it is asked to go. It reaches only 127.0.0.1. */
export async function startConnectProxy() {
  const http = new HttpPartner();
  const proxy = { targets: [] as string[], status: 200 as number | 'hang' };
  http.server.on('connect', ({ url, headers }, client) => {
    client.on('error', () => {});
    const isKnown = headers['proxy-authorization'] === `Basic ${btoa(`office:${password}`)}`;
    const status = isKnown ? proxy.status : 407;
    if (status === 'hang') return;
    if (status !== 200) return client.end(`HTTP/1.1 ${status} No\r\n\r\n`);
    proxy.targets.push(url);
    const server = connect(Number(url.split(':').at(-1)), '127.0.0.1', () => {
      client.write('HTTP/1.1 200 OK\r\n\r\n');
      pipeline(client, server, client, () => {});
    }).on('error', () => client.end('HTTP/1.1 502 Bad Gateway\r\n\r\n'));
  });
  await http.start();
  const address = `127.0.0.1:${http.tcpPort}`;
  const url = `http://office:${password}@${address}`;
  return Object.assign(proxy, { address, url, start: () => http.start(), stop: () => http.stop() });
}
