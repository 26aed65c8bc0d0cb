import { type ProxySettings, proxyFor } from '@/lib/model/proxy';
import { AdaptiveLimit } from '../adaptive-limit';
import { secureContextFor, type TlsSettings } from '../certificates';
import { SlotSet } from '../slot-set';
import { HttpConnection, type Origin } from './connection';
import { decodeBody, encodingsOf } from './content-encoding';
import { Exchange } from './exchange';
import { asksToWait, type HttpReply, type HttpRequest, LinkError, mayHaveLanded } from './message';

export type HttpClientOptions = Pick<Origin, 'onStage' | 'checkAddress'> & { timeoutMs: number; concurrency: number };

/** How often a request that the partner may have had is sent again within one try. */
const maxRepeats = 2;

/** A failure that may only mean "not so many at once". It stands if it also comes with nothing else in flight. */
class Crowded {
  constructor(readonly outcome: HttpReply | LinkError) {}
}

/** Requests to one origin. It follows no redirect, and narrows for a server that allows few at once. */
export class HttpClient {
  readonly host: string;
  #isOpen = true;
  readonly #origin: Origin;
  readonly #limit: AdaptiveLimit;
  readonly #idle: HttpConnection[] = [];
  readonly #inFlight = new SlotSet<Exchange>();
  readonly #timeoutMs: number;

  constructor(
    url: URL,
    settings: TlsSettings & ProxySettings,
    { timeoutMs, concurrency, onStage, checkAddress }: HttpClientOptions,
  ) {
    this.host = url.hostname.replace(/^\[(.*)\]$/, '$1');
    const secureContext = url.protocol === 'https:' ? secureContextFor(settings) : null;
    this.#origin = { url, host: this.host, proxy: proxyFor(this.host, settings), secureContext, onStage, checkAddress };
    this.#limit = new AdaptiveLimit(concurrency, (error) => error instanceof Crowded);
    this.#timeoutMs = timeoutMs;
  }

  get isOpen(): boolean {
    return this.#isOpen;
  }

  /** Where the last connection went. */
  get address(): string | undefined {
    return this.#origin.address;
  }

  /** Resolves with any status. Throws a `LinkError` if none comes. */
  async request(given: HttpRequest): Promise<HttpReply> {
    const request = withUserAgent(given);
    const tries = { lost: 0 };
    let reply: HttpReply;
    try {
      reply = await this.#limit.acquire(() => this.#try(request, this.#idle.pop(), tries));
      if (reply.stream) reply.stream.once('close', () => this.#limit.release());
      else this.#limit.release();
    } catch (thrown) {
      const outcome = thrown instanceof Crowded ? thrown.outcome : thrown;
      if (outcome instanceof LinkError && tries.lost > 0) Object.assign(outcome, { mayHaveLanded: true });
      if (outcome instanceof Error) throw outcome;
      reply = outcome as HttpReply;
    }
    reply.wasRepeated = tries.lost > 0;
    return reply;
  }

  close(): void {
    this.#isOpen = false;
    for (const exchange of this.#inFlight.members()) exchange.fail({ code: 'connection-lost', host: this.host });
    for (const connection of this.#idle.splice(0)) connection.destroy();
  }

  #exchangeOn(connection: HttpConnection, request: HttpRequest): Exchange {
    const onEnd = (isReusable: boolean): void => {
      leave();
      if (isReusable) this.#idle.push(connection);
      else connection.destroy();
    };
    const exchange = new Exchange(connection, request, { host: this.host, timeoutMs: this.#timeoutMs, onEnd });
    const leave = this.#inFlight.add(exchange);
    return exchange;
  }

  async #try(request: HttpRequest, idle: HttpConnection | undefined, tries: { lost: number }): Promise<HttpReply> {
    if (!this.#isOpen) throw new LinkError({ code: 'connection-lost', host: this.host }, 'connecting', false);
    const exchange = this.#exchangeOn(idle ?? new HttpConnection(this.#origin), request);
    try {
      const reply = await exchange.start();
      if (!reply.stream && encodingsOf(reply).length > 0) await decodeBody(reply, request.replyBytes);
      if (reply.status !== 503 || asksToWait(reply)) return reply;
      if (request.body && mayHaveLanded(reply) && ++tries.lost > maxRepeats) return reply;
      throw new Crowded(reply);
    } catch (error) {
      if (!(error instanceof LinkError) || !this.#isOpen || !wasTurnedAway(error)) throw error;
      if (request.body && error.progress === 'sent' && ++tries.lost > maxRepeats) throw error;
      // The partner may close an idle socket at the very moment that we use it again.
      if (!error.wasReused) throw new Crowded(error);
      return this.#try(request, undefined, tries).catch((next) => {
        const isLostAgain =
          next instanceof Crowded && next.outcome instanceof LinkError && next.outcome.cause.code === 'connection-lost';
        // The first try tells how far the file had come.
        throw isLostAgain ? new Crowded(error) : next;
      });
    }
  }
}

function wasTurnedAway({ cause }: LinkError): boolean {
  return cause.code === 'connection-lost' || cause.code === 'connection-refused';
}

/** Firewalls turn away a request that has none. */
function withUserAgent(request: HttpRequest): HttpRequest {
  const hasOne = request.headers.some((name, index) => index % 2 === 0 && name.toLowerCase() === 'user-agent');
  return hasOne ? request : { ...request, headers: [...request.headers, 'User-Agent', 'Breakwater'] };
}
