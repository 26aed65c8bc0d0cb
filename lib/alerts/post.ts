import { unescape as decoded } from 'node:querystring';
import type { ChannelFailure } from '@/db/schema/alerts';
import type { Cause } from '@/lib/model/cause';
import { limits } from '@/lib/model/limits';
import type { ProxySettings } from '@/lib/model/proxy';
import { closingAfter } from '@/lib/net/closing-after';
import { HttpClient } from '@/lib/net/http/client';
import { type HttpReply, isSuccess, LinkError, retryAfterSeconds } from '@/lib/net/http/message';
import { Redactor } from '@/lib/net/redactor';
import { failureDetail, type Outcome, proxyFailure, silenceMs, tryTimeoutMs } from './outcome';

export type Post = {
  url: string;
  body: string;
  query?: Record<string, string>;
  headers?: Record<string, string>;
  secret: string;
  /** For a service that can answer 200 with an error: the field of its reply that must be 0. */
  verdict?: {
    field: string;
    throttledCodes: number[];
    throttledSeconds: number;
    /** The service's content filter has refused the text, and will again. */
    contentCodes?: number[];
    /** It could not read this message. */
    badBodyCodes?: number[];
  };
};

/** The statuses that object to a message rather than to its sender. */
const messageRefusals = [400, 413, 422];
/** Microsoft's workflows also answer 400 when the flow is switched off, or its URL is cut short. */
const flowFaults = /"code"\s*:\s*"(?:Workflow|\w*ApiVersion)/;

/** Shorter parts of a URL are words such as "hook", and masking those would garble the reply. */
const leastTokenLength = 6;

/** A token can be in any part of the URL, and a service may echo any of them. */
function redactorFor(url: URL, secret: string, login: string): Redactor {
  const parts = [...url.pathname.split('/'), ...url.search.slice(1).split(/[&=]/), ...url.searchParams.values()];
  const tokens = [url.pathname + url.search, url.pathname, ...parts].filter(({ length }) => length >= leastTokenLength);
  return new Redactor([...tokens, secret, secret.replace(/^whsec_/, ''), login, url.password, decoded(url.password)]);
}

function codeIn(reply: HttpReply, field: string): number | undefined {
  try {
    const code = JSON.parse(reply.body.toString())[field];
    return /^-?\d+$/.test(String(code)) ? Number(code) : undefined;
  } catch {
    return undefined;
  }
}

function outcomeOf(reply: HttpReply, { verdict }: Post, redactor: Redactor): Outcome {
  const { status } = reply;
  const code = verdict && codeIn(reply, verdict.field);
  if (isSuccess(status) && (!verdict || code === 0)) return { isSent: true };
  const detail = failureDetail(`HTTP ${status} ${redactor.clean(reply.body.toString(), reply.isCut)}`);
  const failed = (code: ChannelFailure['code']): Outcome => ({
    isSent: false,
    failure: { code, detail },
    retryAfterSeconds: retryAfterSeconds(reply),
  });
  const isAmong = (codes: number[] = []): boolean => code !== undefined && codes.includes(code);
  if (isAmong(verdict?.throttledCodes)) return { ...failed('throttled'), retryAfterSeconds: verdict?.throttledSeconds };
  if (isAmong(verdict?.contentCodes)) return { ...failed('refused'), isMessageRefused: true, isFinal: true };
  if (status === 429) return failed('throttled');
  if (status === 410) return failed('gone');
  if (status >= 300 && status < 400) return failed('redirect');
  // A service's own code says more than its status: a wrong signature, say, is no fault of the message.
  const isMessageRefused = code
    ? isAmong(verdict?.badBodyCodes)
    : messageRefusals.includes(status) && !flowFaults.test(reply.body.toString());
  return { ...failed('refused'), isMessageRefused };
}

function linkFailure({ code, detail, host = '' }: Cause, redactor: Redactor, signal: AbortSignal): ChannelFailure {
  if (code === 'timeout' || signal.aborted) return { code: 'timeout', detail: `${host}, ${tryTimeoutMs / 1000} s` };
  return { code: code === 'tls' ? 'tls' : 'connection', detail: failureDetail(redactor.clean(detail || host)) };
}

/** One POST of JSON. It follows no redirect, and reads only the start of the reply. */
export async function post(request: Post, way: ProxySettings, signal: AbortSignal): Promise<Outcome> {
  const url = new URL(request.url);
  for (const [name, value] of Object.entries(request.query ?? {})) url.searchParams.set(name, value);
  const login =
    url.username || url.password ? Buffer.from(decoded(`${url.username}:${url.password}`)).toString('base64') : '';
  const redactor = redactorFor(url, request.secret, login);
  const headers = Object.entries({
    'content-type': 'application/json; charset=utf-8',
    ...(login && { authorization: `Basic ${login}` }),
    ...request.headers,
  }).flat();
  const message = { method: 'POST', path: url.pathname + url.search, headers, body: Buffer.from(request.body) };

  let outcome!: Outcome;
  const client = new HttpClient(url, { ...way, caCertificate: '' }, { timeoutMs: silenceMs, concurrency: 1 });
  await closingAfter(client, signal, async () => {
    try {
      outcome = outcomeOf(await client.request({ ...message, replyBytes: limits.replyBytes }), request, redactor);
    } catch (error) {
      if (!(error instanceof LinkError)) throw error;
      outcome = { isSent: false, failure: proxyFailure(error.cause) ?? linkFailure(error.cause, redactor, signal) };
    }
  });
  return outcome;
}
