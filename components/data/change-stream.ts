import type { Change } from '@/lib/model/change';

export type StreamNews = { kind: 'change'; change: Change } | { kind: 'open' } | { kind: 'ping' } | { kind: 'lost' };

/** The server pings every 15 s. A cut cable closes nothing, so only silence tells of it. */
export const silenceMs = 35_000;
const reconnectMs = 1000;

/** Keeps the event stream open until the returned function is called. EventSource alone gives up on a proxy's 502. */
export function openChangeStream(tell: (news: StreamNews) => void): () => void {
  let source: EventSource;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function close(): void {
    clearTimeout(timer);
    source.close();
  }

  function lose(): void {
    close();
    timer = setTimeout(connect, reconnectMs);
    tell({ kind: 'lost' });
  }

  function expectMore(): void {
    clearTimeout(timer);
    timer = setTimeout(lose, silenceMs);
  }

  function hear(news: StreamNews): void {
    expectMore();
    tell(news);
  }

  function connect(): void {
    source = new EventSource('/api/console/events');
    source.addEventListener('open', () => hear({ kind: 'open' }));
    source.addEventListener('ping', () => hear({ kind: 'ping' }));
    source.addEventListener('change', ({ data }) => hear({ kind: 'change', change: JSON.parse(data) }));
    source.addEventListener('error', lose);
    expectMore();
  }

  connect();
  return close;
}
