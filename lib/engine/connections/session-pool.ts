import { endpointOf, type StoredPort } from '@/db/ports/load';
import { globalProxy } from '@/db/proxy';
import type { Store } from '@/db/store/store';
import type { Direction } from '@/lib/model/port';
import { definitionOf } from '@/lib/model/port-types';
import { transportFor } from '@/lib/transports';
import type { ConnectOptions, Sender, Source } from '@/lib/transports/transport';
import { followsGlobalProxy, withGlobalProxy } from './global-proxy';
import { type HeldSession, openSession } from './logins';
import { withSharedKey } from './shared-key';
import { ShownCertificates } from './shown-certificates';

export type SessionOf<Way extends Direction> = { send: Sender; receive: Source }[Way];

/** A session, and how many files the partner has lately shown that it takes at once. */
export type PooledSession<Way extends Direction = Direction> = HeldSession<SessionOf<Way>> & {
  width: number;
  /** The global proxy as it was at the start, if the port follows it. */
  proxyMark: string | null;
};

/** Long enough that a steady flow of files needs one login, and short enough that no firewall has forgotten the link. */
const lingerMs = 30_000;

export function concurrencyOf({ type, options }: StoredPort): number {
  return options.automation.concurrency ?? definitionOf(type).defaultConcurrency;
}

export function connectOptions(
  store: Store,
  port: StoredPort,
  direction: Direction,
  signal: AbortSignal,
): ConnectOptions {
  const timeoutMs = port.options.automation.timeoutSeconds * 1000;
  return {
    portId: port.id,
    direction,
    timeoutMs,
    concurrency: concurrencyOf(port),
    forbiddenDirectory: store.dataDir,
    mountPoint: port.state.mounts?.[direction],
    signal,
  };
}

/** Opens sessions, and keeps them warm between cycles. A save leaves the old ones unused. */
export class SessionPool {
  readonly #idle = new Map<string, { link: PooledSession; cancelClose(): void }>();

  readonly #certificates: ShownCertificates;

  constructor(private readonly store: Store) {
    this.#certificates = new ShownCertificates(store);
  }

  async open<Way extends Direction>(
    port: StoredPort,
    direction: Way,
    signal: AbortSignal,
  ): Promise<PooledSession<Way>> {
    const warm = this.#take(keyOf(port, direction));
    if (warm?.session.isOpen && !(await this.hasOldProxy(warm))) return warm as PooledSession<Way>;
    warm?.close();
    const own = await withSharedKey(this.store, endpointOf(this.store.vault, port));
    const proxyMark = followsGlobalProxy(own) ? await this.#proxyMark() : null;
    const endpoint = await withGlobalProxy(this.store, own);
    const transport = await transportFor(endpoint.type);
    const options = connectOptions(this.store, port, direction, signal);
    // Every type that speaks TLS hands its settings on as `TlsSettings`.
    const settings = { ...endpoint.settings, onCertificate: this.#certificates.listenerFor(port) };
    const held = await openSession<Sender | Source>(endpoint, options, (makeRoom) =>
      transport[direction === 'send' ? 'openSender' : 'openSource'](settings, { ...options, makeRoom }),
    );
    return { ...held, width: 1, proxyMark } as PooledSession<Way>;
  }

  async hasOldProxy({ proxyMark }: PooledSession): Promise<boolean> {
    return proxyMark !== null && proxyMark !== (await this.#proxyMark());
  }

  keep(port: StoredPort, direction: Direction, link: PooledSession): void {
    if (!link.setIdle(true)) {
      link.close();
      return;
    }
    const key = keyOf(port, direction);
    this.#idle.set(key, {
      link,
      cancelClose: this.store.clock.after(lingerMs, () => this.#take(key)?.close()),
    });
  }

  closeAll(): void {
    for (const key of this.#idle.keys()) this.#take(key)?.close();
  }

  async #proxyMark(): Promise<string> {
    return JSON.stringify(await globalProxy(this.store));
  }

  #take(key: string): PooledSession | undefined {
    const idle = this.#idle.get(key);
    this.#idle.delete(key);
    idle?.cancelClose();
    idle?.link.setIdle(false);
    return idle?.link;
  }
}

function keyOf({ seq, revision }: StoredPort, direction: Direction): string {
  return `${seq} ${revision} ${direction}`;
}
