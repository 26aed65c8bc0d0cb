import { isIP, type Socket } from 'node:net';
import { domainToASCII } from 'node:url';
import type { Cause, Stage } from '@/lib/model/cause';
import { limits } from '@/lib/model/limits';
import { hostAndPort, type ProxyServer } from '@/lib/model/proxy';
import { isShortage } from '@/lib/model/shortage';
import { TransportError } from '@/lib/model/transport-error';
import { networkCause } from '../network-cause';
import { Redactor } from '../redactor';
import type { Target } from './handshake';
import { httpConnect } from './http-connect';
import { socks5 } from './socks5';

const handshakes = { http: httpConnect, socks5 };

/** Takes a socket that is dialling a proxy on to its target, and knows whose fault it is if that fails. */
export class Tunnel {
  readonly opened: Promise<void>;
  #isOpen = false;
  #failure: Cause | undefined;

  /** Make it before anything else listens to the socket, so that it hears of a failure first. */
  constructor(
    private readonly socket: Socket,
    private readonly proxy: ProxyServer,
    private readonly target: Target,
    private readonly onStage?: (stage: Stage) => void,
  ) {
    onStage?.('proxy');
    this.opened = new Promise((resolve, reject) => {
      const done = (refusal?: Cause): void => {
        if (this.#isOpen || this.#failure) return;
        if (refusal) {
          this.#failure = this.#described(refusal);
          const error = new TransportError(this.#failure, { isConnectionFault: true });
          socket.destroy(error);
          reject(error);
          return;
        }
        this.#isOpen = true;
        onStage?.('connect');
        resolve();
      };
      const host = isIP(target.host) ? target.host : domainToASCII(target.host) || encodeURIComponent(target.host);
      socket
        .on('error', (error) =>
          done({ code: isShortage(error) ? 'shortage' : 'proxy', detail: networkCause(error, proxy.host).detail }),
        )
        .once('end', () => done({ code: 'proxy', reason: 'proxy-protocol' }))
        .once('connect', () => handshakes[proxy.protocol](socket, proxy, { ...target, host }, done));
    });
    this.opened.catch(() => {});
  }

  /** The true cause of what the socket's user took for `seen`. */
  explain(seen: Cause): Cause {
    if (this.#isOpen) return seen;
    return this.#failure ?? (seen.code === 'timeout' ? this.#described({ code: 'timeout' }) : seen);
  }

  #described(cause: Cause): Cause {
    const { proxy, socket } = this;
    const described: Cause = { ...cause, host: this.target.host, proxy: hostAndPort(proxy) };
    if (cause.code === 'timeout') {
      // A SOCKS proxy answers our greeting by itself. An HTTP proxy says nothing until it has reached the target.
      const hasAnswered = proxy.protocol === 'http' ? socket.bytesWritten > 0 : socket.bytesRead > 0;
      Object.assign(described, hasAnswered ? { reason: 'proxy-timeout' } : { code: 'proxy' });
    }
    if (described.reason === 'proxy-no-route' || described.reason === 'proxy-timeout') this.onStage?.('connect');
    if (cause.detail) {
      const login = Buffer.from(`${proxy.username}:${proxy.password}`).toString('base64');
      described.detail = new Redactor([proxy.password, login]).clean(cause.detail).slice(0, limits.replyBytes);
    }
    return described;
  }
}
