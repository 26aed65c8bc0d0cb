import type { ProxySettings } from '@/lib/model/proxy';
import { TransportError } from '@/lib/model/transport-error';
import type { TlsSettings } from '@/lib/net/certificates';
import { closingAfter } from '@/lib/net/closing-after';
import { HttpClient } from '@/lib/net/http/client';
import { asksToWait } from '@/lib/net/http/message';
import type { ConnectOptions } from '../transport';

/** What a proxy says when the server behind it is down. */
const gatewayFaults = [502, 503, 504];

/** Whether a server answers at the URL. The request has no credentials and no query, so any other status will do. */
export function checkAnswers(
  url: URL,
  settings: TlsSettings & ProxySettings,
  { timeoutMs, signal }: ConnectOptions,
): Promise<void> {
  return closingAfter(new HttpClient(url, settings, { timeoutMs, concurrency: 1 }), signal, async (client) => {
    const reply = await client.request({ method: 'OPTIONS', path: url.pathname, headers: [], replyBytes: 0 });
    if (!gatewayFaults.includes(reply.status) && !asksToWait(reply)) return;
    const cause = { code: 'http-status', host: client.host, httpStatus: reply.status } as const;
    throw new TransportError(cause, { isConnectionFault: true });
  });
}
