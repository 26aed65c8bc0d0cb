import { limits } from '@/lib/model/limits';
import { Problem } from '@/lib/model/problem';
import type { Exchange } from './exchange';
import { bodyOf } from './request-body';

/** As `bodyOf`, for a caller without a login, who could otherwise hold a connection for ever with a byte a minute. */
export async function* steadyBodyOf(exchange: Exchange): AsyncGenerator<Uint8Array> {
  const { clock } = exchange.services.store;
  let bytes = 0;
  // Only the time spent waiting for the sender counts, and not that spent on our own disk.
  let waitedMs = 0;
  let waitingSince = clock.elapsedMs();
  for await (const chunk of bodyOf(exchange)) {
    bytes += chunk.length;
    waitedMs += clock.elapsedMs() - waitingSince;
    if (bytes >= limits.partnerBytesPerMinute) [bytes, waitedMs] = [0, 0];
    else if (waitedMs > 60_000 && !exchange.request.complete) {
      exchange.response.setHeader('connection', 'close');
      throw new Problem('invalid', 'body-too-slow', { leastBytes: limits.partnerBytesPerMinute });
    }
    yield chunk;
    waitingSince = clock.elapsedMs();
  }
}
