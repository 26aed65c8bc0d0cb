import type { Socket } from 'node:net';
import ssh2, { type AuthHandlerMiddleware, type CipherAlgorithm, type Client } from 'ssh2';
import type { Cause } from '@/lib/model/cause';
import type { SftpSettings } from '@/lib/model/port-types/sftp';
import { TransportError } from '@/lib/model/transport-error';
import { dial } from '@/lib/net/sockets';
import type { TestOptions } from '../transport';
import { HostKeyCheck } from './host-keys';
import { Link } from './link';
import { longReads } from './long-reads';

export type HandshakeOptions = Pick<TestOptions, 'timeoutMs' | 'signal'> & Partial<Pick<TestOptions, 'onStage'>>;
/** Nothing is sent to log in until `authHandler` is set. */
export type Secured = { link: Link; ssh: Client; authHandler?: (...ask: Parameters<AuthHandlerMiddleware>) => unknown };

/** AES-GCM first: it is the fastest with ssh2's native binding, and by far the fastest without it. */
const ciphers: CipherAlgorithm[] = [
  'aes128-gcm@openssh.com',
  'aes256-gcm@openssh.com',
  'aes128-ctr',
  'aes192-ctr',
  'aes256-ctr',
  'chacha20-poly1305@openssh.com',
];

/** Connects to a server that proves a trusted host key, and hands it to `work`. The link ends if anything fails. */
export async function withTrustedServer<T>(
  settings: SftpSettings,
  options: HandshakeOptions,
  work: (secured: Secured) => Promise<T>,
): Promise<T> {
  const hostKeys = new HostKeyCheck(settings.hostKeys);
  let firstRefusal: unknown;
  for (;;) {
    const onStage = firstRefusal ? undefined : options.onStage;
    const socket: Socket = dial(
      settings.host,
      settings.tcpPort,
      onStage,
      longReads(() => socket),
    );
    const link = new Link(socket, settings, options.timeoutMs);
    const giveUp = (): void => link.end();
    options.signal.addEventListener('abort', giveUp);
    if (options.signal.aborted) giveUp();
    let secured: Secured | undefined;
    try {
      secured = await handshake(link, settings.username, hostKeys, onStage);
      return await work(secured);
    } catch (error) {
      giveUp();
      if (secured) throw error;
      firstRefusal ??= error;
      const isUntrusted = error instanceof TransportError && error.cause.code === 'host-key';
      if (!isUntrusted || !hostKeys.mayHaveAnother()) throw firstRefusal;
    } finally {
      options.signal.removeEventListener('abort', giveUp);
    }
  }
}

function handshake(
  link: Link,
  username: string,
  hostKeys: HostKeyCheck,
  onStage: HandshakeOptions['onStage'],
): Promise<Secured> {
  return link.step((done) => {
    const { socket } = link;
    socket.once('connect', () => {
      link.watchdog.progress();
      onStage?.('secure');
    });

    const secured: Secured = { link, ssh: new ssh2.Client() };
    let isLoggingIn = false;
    secured.ssh
      .once('handshake', () => {
        isLoggingIn = true;
        done(secured);
      })
      .once('ready', () => {
        isLoggingIn = false;
      })
      .on('error', (error) => link.end({ code: codeOf(error, isLoggingIn), detail: error.message }))
      .connect({
        sock: socket,
        username,
        readyTimeout: 0,
        algorithms: { cipher: ciphers, serverHostKey: hostKeys.algorithms(), compress: ['none'] },
        authHandler: (...ask) => secured.authHandler?.(...ask),
        hostVerifier: (key: Buffer): boolean => {
          const refusal = hostKeys.refusalOf(key);
          if (refusal) link.end(refusal);
          return !refusal;
        },
      });
    // Added after ssh2 has paused the socket, or the server's greeting could be lost.
    socket.prependListener('data', link.gatherWrites);
  });
}

/** `code` is the reason in a server's disconnect message, and 12 is "too many connections". */
function codeOf(error: Error & { code?: unknown }, isLoggingIn: boolean): Cause['code'] {
  if (typeof error.code !== 'number') return 'protocol';
  return isLoggingIn && error.code !== 12 ? 'login' : 'connection-lost';
}
