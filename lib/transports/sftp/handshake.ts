import ssh2, { type AuthHandlerMiddleware, type Client } from 'ssh2';
import type { Cause } from '@/lib/model/cause';
import type { SftpSettings } from '@/lib/model/port-types/sftp';
import { proxyFor } from '@/lib/model/proxy';
import { TransportError } from '@/lib/model/transport-error';
import { connected, dial, gatherWrites } from '@/lib/net/sockets';
import { saysTooMany } from '../shared/too-many';
import type { TestOptions } from '../transport';
import { algorithmsFor, mismatchReason } from './algorithms';
import { HostKeyCheck } from './host-keys';
import { Link } from './link';

export type HandshakeOptions = Pick<TestOptions, 'timeoutMs' | 'signal'> & Partial<Pick<TestOptions, 'onStage'>>;
/** Nothing is sent to log in until `authHandler` is set. */
export type Secured = { link: Link; ssh: Client; authHandler?: (...ask: Parameters<AuthHandlerMiddleware>) => unknown };

/** RFC 4253, section 11.1. */
const tooManyConnections = 12;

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
    const socket = dial(settings.host, settings.tcpPort, proxyFor(settings.host, settings), onStage);
    const link = new Link(socket, settings, options.timeoutMs);
    const giveUp = (): void => link.end();
    options.signal.addEventListener('abort', giveUp);
    if (options.signal.aborted) giveUp();
    let secured: Secured | undefined;
    try {
      // The link hears of a failure by itself.
      await link.step((done) => connected(socket).then(done, () => {}));
      onStage?.('secure');
      secured = await handshake(link, settings, hostKeys);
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

function handshake(link: Link, settings: SftpSettings, hostKeys: HostKeyCheck): Promise<Secured> {
  return link.step((done) => {
    const { socket } = link;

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
      .on('error', (error) => link.end(causeOf(error, settings, isLoggingIn)))
      .connect({
        sock: socket,
        username: settings.username,
        readyTimeout: 0,
        algorithms: { ...algorithmsFor(settings), serverHostKey: hostKeys.algorithms() },
        authHandler: (...ask) => secured.authHandler?.(...ask),
        hostVerifier: (key: Buffer): boolean => {
          const refusal = hostKeys.refusalOf(key);
          if (refusal) link.end(refusal);
          return !refusal;
        },
      });
    // Added after ssh2 has paused the socket, or the server's greeting could be lost.
    socket.prependListener('data', () => gatherWrites(socket));
  });
}

function causeOf(error: Error & { code?: unknown }, settings: SftpSettings, isLoggingIn: boolean): Cause {
  const detail = error.message;
  // A number is the reason in a server's disconnect message.
  if (typeof error.code !== 'number') return { code: 'protocol', reason: mismatchReason(error, settings), detail };
  if (error.code === tooManyConnections || saysTooMany(detail))
    return { code: 'connection-refused', reason: 'too-many-logins', detail };
  return { code: isLoggingIn ? 'login' : 'connection-lost', detail };
}
