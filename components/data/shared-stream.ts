import { openChangeStream, type StreamNews, silenceMs } from './change-stream';

type TabMessage = StreamNews | { kind: 'claim'; rank: number } | { kind: 'vacant' };

/**
 * HTTP/1.1 gives a browser six connections to a server, so all its tabs share one stream. The tab that was shown last
 * holds it and passes the news on. A hidden tab, which the browser may freeze, neither holds it nor listens.
 * Web Locks would be simpler, but plain HTTP has none.
 */
export function joinSharedStream(tell: (news: StreamNews) => void): () => void {
  const channel = new BroadcastChannel('breakwater-changes');
  const post = (message: TabMessage): void => channel.postMessage(message);
  let held: { rank: number; close(): void } | undefined;
  let takeOverTimer: ReturnType<typeof setTimeout> | undefined;

  function claim(): void {
    if (held || document.hidden) return;
    const close = openChangeStream((news) => {
      tell(news);
      post(news);
    });
    held = { rank: Date.now() + Math.random(), close };
    post({ kind: 'claim', rank: held.rank });
  }

  function release(): void {
    held?.close();
    held = undefined;
  }

  function resign(): void {
    if (held) post({ kind: 'vacant' });
    release();
  }

  channel.onmessage = ({ data }: MessageEvent<TabMessage>) => {
    // A holder that crashed says nothing.
    clearTimeout(takeOverTimer);
    takeOverTimer = setTimeout(claim, silenceMs);
    if (data.kind === 'vacant') claim();
    else if (data.kind !== 'claim') {
      if (!document.hidden) tell(data);
    } else if (held && held.rank > data.rank) post({ kind: 'claim', rank: held.rank });
    else release();
  };

  const listening = new AbortController();
  document.addEventListener('visibilitychange', () => (document.hidden ? resign() : claim()), listening);
  window.addEventListener('pagehide', resign, listening);
  window.addEventListener('pageshow', claim, listening);
  claim();

  return () => {
    resign();
    listening.abort();
    clearTimeout(takeOverTimer);
    channel.close();
  };
}
