import type { Change, Topic } from '@/lib/model/change';
import { cookieCaller, headersOf } from './callers';
import type { Exchange } from './exchange';

const restMs = 50;
const pingEveryMs = 15_000;
const mostNamedPorts = 200;

/** Changes that have not gone out yet. It stays small however many there are. */
class Gathered {
  readonly #topics = new Set<Topic>();
  readonly #ports = new Set<string>();
  #isAllPorts = false;

  add({ topics, ports }: Change): void {
    for (const topic of topics) this.#topics.add(topic);
    this.#isAllPorts ||= ports === 'all' || this.#ports.size + ports.length > mostNamedPorts;
    if (!this.#isAllPorts) for (const port of ports) this.#ports.add(port);
  }

  get change(): Change {
    return { topics: [...this.#topics], ports: this.#isAllPorts ? 'all' : [...this.#ports] };
  }
}

/** The first change goes at once, and those that follow it closely go as one. It ends when its session does. */
export function streamEvents(exchange: Exchange): void {
  const { request, response } = exchange;
  const { store } = exchange.services;
  let gathered: Gathered | null = null;
  let isResting = false;
  let cancelPing = (): void => {};

  async function send(event: string, data: unknown): Promise<void> {
    // While the database is away nobody can be signed out, so the stream stays.
    const isSignedIn = await cookieCaller(store, headersOf(request)).then(
      ({ actor }) => actor !== null,
      () => true,
    );
    if (response.writableEnded) return;
    if (!isSignedIn) response.end();
    // A client that has stopped reading would fill our memory. It reads everything anew when it connects again.
    else if (response.writableNeedDrain) response.destroy();
    else response.write(`event: ${event}\ndata: ${JSON.stringify(data)}\n\n`);
  }

  function flush(): void {
    isResting = gathered !== null;
    if (!gathered) return;
    void send('change', gathered.change);
    gathered = null;
    store.clock.after(restMs, flush);
  }

  function pingLater(): void {
    cancelPing = store.clock.after(pingEveryMs, () => {
      void send('ping', {});
      pingLater();
    });
  }

  if (response.destroyed) return;
  response.writeHead(200, {
    'content-type': 'text/event-stream',
    'cache-control': 'no-cache, no-transform',
    'x-accel-buffering': 'no',
  });
  response.write('retry: 1000\n\n');
  pingLater();
  const unsubscribe = store.subscribe((change) => {
    gathered ??= new Gathered();
    gathered.add(change);
    if (!isResting) flush();
  });
  exchange.onShutdown = () => response.end();
  response.once('close', () => {
    unsubscribe();
    cancelPing();
  });
}
