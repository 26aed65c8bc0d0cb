import { STATUS_CODES } from 'node:http';
import type { Stage } from '@/lib/model/cause';
import type { HttpSettings } from '@/lib/model/port-types/http';
import { TransportError } from '@/lib/model/transport-error';
import { closingAfter } from '@/lib/net/closing-after';
import { isRedirect } from '@/lib/net/http/message';
import type { TestOptions } from '../transport';
import { Endpoint } from './endpoint';

/**
 * Asks each URL a question that moves no file. A server may answer HEAD by running its GET, which could take a file
 * from a queue, so the receive URL is asked with OPTIONS.
 */
export async function testConnection(settings: HttpSettings, options: TestOptions): Promise<void> {
  const { timeoutMs, signal } = options;
  const urls = new Set([settings.url, settings.receiveUrl].filter(Boolean));
  const reported = new Set<Stage>();
  for (const url of urls) {
    let stage: Stage = 'name';
    const onStage = (next: Stage): void => {
      stage = next;
      if (!reported.has(next)) options.onStage(next);
      reported.add(next);
    };
    const endpoint = new Endpoint(url, settings, { timeoutMs, concurrency: 1, onStage });
    try {
      await closingAfter(endpoint, signal, () => checkLogin(endpoint, url, settings, options));
    } catch (error) {
      if (!(error instanceof TransportError)) throw error;
      const stoppedAt = error.cause.tlsReason === 'client-certificate' ? 'secure' : stage;
      if (stoppedAt !== [...reported].at(-1)) options.onStage(stoppedAt);
      throw new TransportError(error.cause, { isConnectionFault: true });
    }
  }
}

async function checkLogin(
  endpoint: Endpoint,
  url: string,
  settings: HttpSettings,
  options: TestOptions,
): Promise<void> {
  const request = { method: url === settings.receiveUrl ? 'OPTIONS' : 'HEAD', name: 'breakwater-test' };
  const reply = await endpoint.request(request);
  const { status } = reply;
  if (speaksAgainstTransfers(status) || (isRedirect(status) && url === settings.url))
    throw endpoint.refusal(reply, false);

  // Where the URL names a file, ours is rightly not there.
  const mayBeWrongUrl = (status === 404 || status === 410) && !url.includes('{name}');
  const isInDoubt = mayBeWrongUrl || status === 403 || isRedirect(status);
  // A token server has checked the credentials. Any other server has if it answers differently without them.
  const isRefusedWithout = async (): Promise<boolean> => {
    const anonymous = await endpoint.requestWithoutLogin(request).catch(() => null);
    return anonymous?.status === 401 || anonymous?.status === 403;
  };
  const hasLogin = settings.auth.type !== 'none' || Object.keys(settings.headers).length > 0;
  if (!isInDoubt && hasLogin && (settings.auth.type === 'oauth2' || (await isRefusedWithout()))) return;
  options.onUnchecked?.(
    'login',
    `${request.method} ${endpoint.locationOf(request.name)}: ${status} ${STATUS_CODES[status] ?? ''}`.trim(),
  );
}

/** Many working endpoints answer a method that they do not serve with 400, 403, 404, 405 or 501. */
function speaksAgainstTransfers(status: number): boolean {
  return status === 401 || status === 407 || status === 429 || (status >= 500 && status !== 501);
}
