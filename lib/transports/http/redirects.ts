import { limits } from '@/lib/model/limits';
import type { HttpSettings } from '@/lib/model/port-types/http';
import type { ProxySettings } from '@/lib/model/proxy';
import { TransportError } from '@/lib/model/transport-error';
import { addressOf, leadsInward } from '@/lib/net/address-scope';
import { HttpClient } from '@/lib/net/http/client';
import { type HttpReply, headerOf } from '@/lib/net/http/message';
import type { Endpoint } from './endpoint';

const redirectStatuses = [301, 302, 303, 307, 308];
const mostRedirects = 10;

/** One GET of a port's receive URL, through its redirects. The port's login goes to that URL's origin alone. */
export class RedirectedGet {
  /** Where it has come to. */
  url: URL;
  /** Once it has left the origin. It does not go back with the login, to a path that another host chose. */
  #elsewhere: HttpClient | undefined;

  constructor(
    private readonly endpoint: Endpoint,
    private readonly settings: HttpSettings & ProxySettings,
    private readonly timeoutMs: number,
  ) {
    this.url = new URL(settings.receiveUrl);
  }

  get host(): string {
    return (this.#elsewhere ?? this.endpoint.client).host;
  }

  /** The first reply that is no redirect. */
  async start(range: Record<string, string> = {}): Promise<HttpReply> {
    for (let redirects = 0; ; redirects++) {
      const request = {
        method: 'GET',
        path: this.url.pathname + this.url.search,
        streams: true,
        replyBytes: limits.replyBytes,
      };
      const reply = await (this.#elsewhere?.request({
        ...request,
        headers: [...this.endpoint.publicHeaders, ...Object.entries(range).flat()],
      }) ?? this.endpoint.request({ ...request, headers: range }));
      const location = Buffer.from(headerOf(reply, 'location') ?? '', 'latin1').toString();
      if (!redirectStatuses.includes(reply.status) || !location || !URL.canParse(location, this.url.href)) return reply;
      if (redirects === mostRedirects) throw this.#refusal(reply, 'redirect-loop');
      this.#follow(new URL(location, this.url), reply);
    }
  }

  close(): void {
    this.#elsewhere?.close();
  }

  #follow(next: URL, reply: HttpReply): void {
    const unsafe = this.#refusal(reply, 'unsafe-redirect');
    const isSecure = next.protocol === 'https:';
    if (!isSecure && (next.protocol !== 'http:' || this.url.protocol === 'https:')) throw unsafe;
    if (next.origin !== this.url.origin) {
      const from = (this.#elsewhere ?? this.endpoint.client).address ?? '';
      // Over HTTPS the certificate shows that the host is meant to be called by that name.
      const checkAddress = async (to: string): Promise<void> => {
        if (!isSecure && leadsInward(from && (await addressOf(from)), to && (await addressOf(to)))) throw unsafe;
      };
      const { caCertificate, receiveUrl, proxy, proxyBypass } = this.settings;
      const way = { proxy, proxyBypass, caCertificate, keepsPublicCas: next.hostname !== new URL(receiveUrl).hostname };
      this.close();
      this.#elsewhere = new HttpClient(next, way, { timeoutMs: this.timeoutMs, concurrency: 1, checkAddress });
    }
    this.url = next;
  }

  #refusal(reply: HttpReply, httpReason: 'redirect-loop' | 'unsafe-redirect'): TransportError {
    return new TransportError({ ...this.endpoint.refusal(reply, false, this.host).cause, httpReason });
  }
}
