import { once } from 'node:events';
import { createServer } from 'node:http';

/** The cheapest HTTP partner: it keeps each body under the last part of its path. Paths under /hang get no answer. */
export async function startSink() {
  const bodies = new Map<string, Buffer[]>();
  let waiting = null;
  const server = createServer((request, response) => {
    if (request.url.startsWith('/hang')) return;
    const chunks = [];
    request.on('data', (chunk) => chunks.push(chunk));
    request.on('end', () => {
      bodies.set(request.url.slice(1), chunks);
      response.end();
      if (bodies.size === waiting?.count) waiting.resolve(performance.now());
    });
  });
  await once(server.listen(0, '127.0.0.1', 2048), 'listening');

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    bodies,
    /** Forgets what it has, and answers with the moment that this many files have arrived. */
    expect(count: number): Promise<number> {
      bodies.clear();
      return new Promise((resolve) => {
        waiting = { count, resolve };
      });
    },
    stop() {
      server.closeAllConnections();
      server.close();
    },
  };
}
