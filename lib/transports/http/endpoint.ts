import { limits } from '@/lib/model/limits';
import { maskedUrl } from '@/lib/model/port-types/hidden-parts';
import type { HttpSettings } from '@/lib/model/port-types/http';
import type { TransportError } from '@/lib/model/transport-error';
import { HttpClient, type HttpClientOptions } from '@/lib/net/http/client';
import { type HttpReply, type HttpRequest, isSuccess } from '@/lib/net/http/message';
import { Redactor } from '@/lib/net/redactor';
import { asPossiblyLanded } from '../shared/faults';
import { refusal, replyText } from './refusal';
import { basicCredentials, secretsOf } from './secrets';
import { TokenSource } from './token-source';

type Request = Pick<HttpRequest, 'method' | 'body' | 'streams' | 'needsBody'> & {
  name?: string;
  /** In place of the URL's own path and query. */
  path?: string;
  headers?: Record<string, string>;
  replyBytes?: number;
};

/** How `{name}` looks once parsed: braces are escaped in a path, and not in a query. */
const namePlaceholder = /\{name\}|%7Bname%7D/g;

/** One of a port's two URLs, with the port's headers and login. */
export class Endpoint {
  readonly client: HttpClient;
  /** What anybody may see of the port's headers. Any other may hold a key. */
  readonly publicHeaders: string[];
  readonly #url: URL;
  readonly #pathParts: string[];
  readonly #shownParts: string[];
  readonly #redactor: Redactor;
  readonly #tokens: TokenSource | undefined;
  readonly #headers: Map<string, [name: string, value: string]>;
  readonly #flatHeaders: string[];

  constructor(url: string, settings: HttpSettings, options: HttpClientOptions) {
    const { auth } = settings;
    this.#url = new URL(url);
    this.#pathParts = (this.#url.pathname + this.#url.search).split(namePlaceholder);
    this.#shownParts = maskedUrl(this.#url.origin + this.#url.pathname).split(namePlaceholder);
    this.#redactor = new Redactor(secretsOf(settings));
    this.client = new HttpClient(this.#url, settings, options);

    const headers = Object.entries(settings.headers);
    if (auth.type === 'basic')
      headers.push(['Authorization', `Basic ${basicCredentials(auth.username, auth.password)}`]);
    if (auth.type === 'bearer') headers.push(['Authorization', `Bearer ${auth.token}`]);
    // undici writes headers as Latin-1, so this puts a value's UTF-8 bytes on the wire.
    this.#headers = new Map(
      headers.map(([name, value]) => [name.toLowerCase(), [name, Buffer.from(value).toString('latin1')]]),
    );
    this.#flatHeaders = [...this.#headers.values()].flat();
    this.publicHeaders = this.#headers.get('user-agent') ?? [];
    if (auth.type !== 'oauth2') return;
    const tls = { ...settings, keepsPublicCas: new URL(auth.tokenUrl).hostname !== this.#url.hostname };
    this.#tokens = new TokenSource(auth, tls, this.publicHeaders, options, this.#redactor);
  }

  /** The request's headers, named in lower case, give way to the port's own. */
  request({
    name = '',
    path = this.#pathOf(name),
    headers = {},
    replyBytes = limits.replyBytes,
    ...rest
  }: Request): Promise<HttpReply> {
    const request = { path, headers: [...this.#flatHeaders], replyBytes, ...rest };
    for (const header in headers)
      if (!this.#headers.has(header)) request.headers.push(header, headers[header] as string);
    return this.#tokens ? this.#requestWithToken(request, this.#tokens, true) : this.client.request(request);
  }

  requestWithoutLogin({ method, name = '' }: Request): Promise<HttpReply> {
    return this.client.request({ method, path: this.#pathOf(name), headers: this.publicHeaders, replyBytes: 0 });
  }

  /** Without the parts that may hold a secret. */
  locationOf(name: string): string {
    return this.#shownParts.join(encodeURIComponent(name));
  }

  textOf(reply: HttpReply): string {
    return replyText(reply, this.#redactor);
  }

  refusal(reply: HttpReply, isAboutFile: boolean, host = this.client.host): TransportError {
    return refusal(reply, host, this.#redactor, isAboutFile);
  }

  close(): void {
    this.client.close();
    this.#tokens?.close();
  }

  #pathOf(name: string): string {
    return this.#pathParts.join(encodeURIComponent(name));
  }

  async #requestWithToken(request: HttpRequest, tokens: TokenSource, mayRenew: boolean): Promise<HttpReply> {
    const token = await tokens.get();
    const reply = await this.client.request({
      ...request,
      headers: [...request.headers, 'authorization', token.authorization],
    });
    if (isSuccess(reply.status)) token.hasWorked = true;
    if (reply.status !== 401) return reply;
    tokens.forget(token);
    if (!mayRenew || !token.hasWorked) return reply;
    const second = this.#requestWithToken(request, tokens, false);
    return reply.wasRepeated ? { ...(await second.catch(asPossiblyLanded)), wasRepeated: true } : second;
  }
}
