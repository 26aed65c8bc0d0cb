import type { Stage } from '@/lib/model/cause';
import type { HttpSettings } from '@/lib/model/port-types/http';
import { TransportError } from '@/lib/model/transport-error';
import { closingAfter } from '../shared/closing-after';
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
      await closingAfter(endpoint, signal, () => ask(endpoint, url === settings.receiveUrl ? 'OPTIONS' : 'HEAD'));
    } catch (error) {
      if (!(error instanceof TransportError)) throw error;
      const stoppedAt = error.cause.tlsReason === 'client-certificate' ? 'secure' : stage;
      if (stoppedAt !== [...reported].at(-1)) options.onStage(stoppedAt);
      throw new TransportError(error.cause, { isConnectionFault: true });
    }
  }
}

async function ask(endpoint: Endpoint, method: string): Promise<void> {
  const reply = await endpoint.request({ method, name: 'breakwater-test' });
  if (speaksAgainstSending(reply.status)) throw endpoint.refusal(reply, false);
}

/** Many working endpoints answer a method that they do not serve with 400, 403, 404, 405 or 501. */
function speaksAgainstSending(status: number): boolean {
  const isRedirect = status >= 300 && status < 400 && status !== 304;
  return isRedirect || status === 401 || status === 407 || status === 429 || (status >= 500 && status !== 501);
}
