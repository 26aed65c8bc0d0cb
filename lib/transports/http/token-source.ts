import * as z from 'zod';
import type { HttpSettings } from '@/lib/model/port-types/http';
import type { ProxySettings } from '@/lib/model/proxy';
import { TransportError } from '@/lib/model/transport-error';
import type { TlsSettings } from '@/lib/net/certificates';
import { HttpClient, type HttpClientOptions } from '@/lib/net/http/client';
import { formEncoded } from '@/lib/net/http/encoding';
import { type HttpReply, isSuccess } from '@/lib/net/http/message';
import type { Redactor } from '@/lib/net/redactor';
import { asConnectionFault } from '../shared/faults';
import { refusal } from './refusal';
import { basicCredentials } from './secrets';
import { refuseSignInPage } from './sign-in-page';

type OAuthSettings = Extract<HttpSettings['auth'], { type: 'oauth2' }>;

export type Token = {
  authorization: string;
  renewAt: number;
  /** The partner has taken it, so a refusal means that it has lapsed, not that our login is wrong. */
  hasWorked: boolean;
};

const tokenReplyBytes = 64 * 1024;
const tokenReplySchema = z.object({
  access_token: z.string().regex(/^[\x20-\x7e]+$/),
  expires_in: z.coerce.number().positive().catch(Number.POSITIVE_INFINITY),
});

/** OAuth 2 client credentials (RFC 6749, section 4.4). However many files wait for a token, one request fetches it. */
export class TokenSource {
  #token: Token | undefined;
  #fetching: Promise<Token> | undefined;
  readonly #url: URL;
  readonly #client: HttpClient;

  constructor(
    private readonly auth: OAuthSettings,
    settings: TlsSettings & ProxySettings,
    private readonly publicHeaders: string[],
    options: HttpClientOptions,
    private readonly redactor: Redactor,
  ) {
    this.#url = new URL(auth.tokenUrl);
    this.#client = new HttpClient(this.#url, settings, { ...options, concurrency: 1 });
  }

  get(): Token | Promise<Token> {
    if (this.#token && performance.now() < this.#token.renewAt) return this.#token;
    this.#fetching ??= this.#fetch().finally(() => {
      this.#fetching = undefined;
    });
    return this.#fetching;
  }

  forget(token: Token): void {
    if (this.#token === token) this.#token = undefined;
  }

  close(): void {
    this.#client.close();
  }

  async #fetch(): Promise<Token> {
    const askedAt = performance.now();
    const reply = await this.#ask().catch(asConnectionFault);
    const { host } = this.#client;
    if (!isSuccess(reply.status)) {
      const { cause } = refusal(reply, host, this.redactor, false);
      const code = reply.status === 400 || reply.status === 403 ? 'login' : cause.code;
      throw new TransportError({ ...cause, code }, { isConnectionFault: true });
    }
    refuseSignInPage(reply, reply.body, host);
    const answer = tokenReplySchema.safeParse(parseJson(reply.body));
    // The text stays out of the cause: it may hold a token under another name.
    if (!answer.success)
      throw new TransportError({ code: 'protocol', host, path: this.#url.pathname }, { isConnectionFault: true });
    const { access_token, expires_in } = answer.data;
    this.redactor.addToken(access_token);
    const lifeMs = expires_in * 1000;
    const renewAt = askedAt + lifeMs - Math.min(60_000, lifeMs / 10);
    this.#token = { authorization: `Bearer ${access_token}`, renewAt, hasWorked: false };
    return this.#token;
  }

  #ask(): Promise<HttpReply> {
    const { clientId, clientSecret, scope, audience, extraFields, credentialsIn } = this.auth;
    const form = new URLSearchParams({
      grant_type: 'client_credentials',
      ...(scope && { scope }),
      ...(audience && { audience }),
    });
    for (const [name, value] of new URLSearchParams(extraFields)) form.append(name, value);
    const headers = [
      ...this.publicHeaders,
      'content-type',
      'application/x-www-form-urlencoded',
      'accept',
      'application/json',
    ];
    if (credentialsIn === 'body') {
      form.set('client_id', clientId);
      form.set('client_secret', clientSecret);
    } else {
      const credentials = basicCredentials(formEncoded(clientId), formEncoded(clientSecret));
      this.redactor.addToken(credentials);
      headers.push('authorization', `Basic ${credentials}`);
    }
    const path = this.#url.pathname + this.#url.search;
    const body = Buffer.from(form.toString());
    return this.#client.request({ method: 'POST', path, headers, body, replyBytes: tokenReplyBytes });
  }
}

function parseJson(body: Buffer): unknown {
  try {
    return JSON.parse(body.toString());
  } catch {
    return undefined;
  }
}
