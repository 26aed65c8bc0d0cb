import { Duplex } from 'node:stream';
import { SocksClient } from 'socks';
import type { Cause } from '@/lib/model/cause';
import { hostAndPort } from '@/lib/model/proxy';
import type { Handshake } from './handshake';

/** The library tells its errors apart only by their text. The first match counts. */
const refusals: [RegExp, Cause][] = [
  [/authentication/i, { code: 'proxy-login' }],
  [/NotAllowed/, { code: 'unreachable', reason: 'proxy-forbidden' }],
  [/ConnectionRefused/, { code: 'connection-refused', reason: 'proxy-no-route' }],
  [/Unreachable|TTLExpired|- Failure/, { code: 'unreachable', reason: 'proxy-no-route' }],
  [/timed out/, { code: 'timeout' }],
];

/** RFC 1928, with the login of RFC 1929. The proxy looks up the target's name. */
export const socks5: Handshake = (socket, proxy, target, done) => {
  // Given the socket itself, the library would let the target's first bytes flow before anybody reads them.
  const dialogue = new Duplex({ read() {}, write: (bytes, _, written) => socket.write(bytes, () => written()) });
  const client = new SocksClient({
    command: 'connect',
    proxy: { type: 5, host: proxy.host, port: proxy.tcpPort, userId: proxy.username, password: proxy.password },
    destination: { host: target.host, port: target.tcpPort },
  });
  let isOver = false;
  function passOn(): void {
    while (!isOver) {
      const byte = socket.read(1);
      if (!byte) return;
      dialogue.emit('data', byte);
    }
  }
  function end(refusal?: Cause): void {
    isOver = true;
    socket.off('readable', passOn);
    done(refusal);
  }
  socket.on('readable', passOn);
  client.once('established', () => end());
  client.on('error', ({ message }) => {
    const refusal = refusals.find(([pattern]) => pattern.test(message))?.[1];
    end({ ...(refusal ?? { code: 'proxy', reason: 'proxy-protocol' }), detail: `${hostAndPort(target)}: ${message}` });
  });
  client.connect(dialogue);
};
