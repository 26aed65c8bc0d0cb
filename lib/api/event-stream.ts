import type { Change, Topic } from '@/lib/model/change';
import type { Caller } from '@/lib/model/contract';
import { storeToWatch, visibleChange } from '@/lib/operations/scope';
import { cookieCaller, headersOf } from './callers';
import type { Exchange } from './exchange';

const throttleMs = 50;
const pingEveryMs = 15_000;
const maxNamedPorts = 200;

/** Merges the changes that are not sent yet, in bounded memory. */
class PendingChanges {
  readonly #topics = new Set<Topic>();
  readonly #ports = new Set<string>();
  #isAllPorts = false;

  add({ topics, ports }: Change): void {
    for (const topic of topics) this.#topics.add(topic);
    this.#isAllPorts ||= ports === 'all' || this.#ports.size + ports.length > maxNamedPorts;
    if (!this.#isAllPorts) for (const port of ports) this.#ports.add(port);
  }

  get change(): Change {
    return { topics: [...this.#topics], ports: this.#isAllPorts ? 'all' : [...this.#ports] };
  }
}

/** Server-sent events. The first change is sent at once, and later ones are throttled. The stream ends with its session. */
export function streamEvents(exchange: Exchange, opener: Caller): void {
  const { request, response } = exchange;
  const { store } = exchange.services;
  storeToWatch(store, opener);
  let pending: PendingChanges | null = null;
  let isThrottled = false;
  let cancelPing = (): void => {};

  /** As the caller is now: their scope may have changed, or their session ended. Undefined once it has. */
  async function shown(change: Change): Promise<Change | null | undefined> {
    const caller = await cookieCaller(store, headersOf(request));
    return caller.actor && caller.actor.role !== 'uploader' ? visibleChange(store, caller, change) : undefined;
  }

  async function send(event: 'change' | 'ping', change: Change): Promise<void> {
    // Nobody can log out while the database is unreachable, so the stream stays open. It names no port meanwhile.
    const data = await shown(change).catch((): Change => ({ ...change, ports: 'all' }));
    if (response.writableEnded || data === null) return;
    if (!data) response.end();
    // A client that has stopped reading would fill our memory. It reads everything anew when it connects again.
    else if (response.writableNeedDrain) response.destroy();
    else response.write(`event: ${event}\ndata: ${JSON.stringify(event === 'ping' ? {} : data)}\n\n`);
  }

  function flush(): void {
    isThrottled = pending !== null;
    if (!pending) return;
    void send('change', pending.change);
    pending = null;
    store.clock.after(throttleMs, flush);
  }

  function pingLater(): void {
    cancelPing = store.clock.after(pingEveryMs, () => {
      void send('ping', { topics: [], ports: [] });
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
    pending ??= new PendingChanges();
    pending.add(change);
    if (!isThrottled) flush();
  });
  exchange.onShutdown = () => response.end();
  response.once('close', () => {
    unsubscribe();
    cancelPing();
  });
}
