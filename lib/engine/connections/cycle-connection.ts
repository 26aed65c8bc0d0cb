import { despiteShortage } from '@/lib/disk/despite-shortage';
import type { Cause } from '@/lib/model/cause';
import type { Direction } from '@/lib/model/port';
import { TransportError } from '@/lib/model/transport-error';
import { oldSettingsGraceMs, type PortLease } from '../runs/port-lease';
import { recordMountPoint } from './mount-point';
import type { PooledSession, SessionOf } from './session-pool';

/** A cycle's way to the partner. It connects when first needed, again if the link is lost, and never after a connection fault. */
export class CycleConnection<Way extends Direction> {
  link: PooledSession<Way> | null = null;
  connectionFault: Cause | null = null;
  readonly #cut = (): void => this.link?.close();

  #unsubscribe: (() => void) | undefined;

  constructor(
    private readonly lease: PortLease,
    private readonly direction: Way,
  ) {
    lease.cutOff.addEventListener('abort', this.#cut);
  }

  get isUsable(): boolean {
    return !this.connectionFault && !this.lease.isStopping;
  }

  /** The session, if it is ready for another file. */
  get openSession(): SessionOf<Way> | undefined {
    return this.isUsable && this.link?.session.isOpen ? this.link.session : undefined;
  }

  /** Null when the cycle must end. One call at a time. */
  async session(): Promise<SessionOf<Way> | null> {
    if (this.isUsable && !this.link?.session.isOpen) {
      this.#cut();
      try {
        const { context, port, stopping } = this.lease;
        const open = (): Promise<PooledSession<Way>> => context.sessions.open(port, this.direction, stopping);
        this.link = await despiteShortage(open, () => this.isUsable);
        if (this.link.proxyMark !== null) this.#unsubscribe ??= this.#watchGlobalProxy();
      } catch (error) {
        if (!this.lease.isStopping) this.connectionFault = this.causeOf(error);
      }
      await recordMountPoint(this.lease, this.direction, this.link?.session.mountPoint);
    }
    return this.isUsable ? (this.link?.session ?? null) : null;
  }

  /** For what a cycle needs before it connects. After a connection fault the answer is null, and no session follows. */
  async unlessPortFault<Value>(work: Promise<Value>): Promise<Value | null> {
    try {
      return await work;
    } catch (error) {
      if (!(error instanceof TransportError && error.isConnectionFault)) throw error;
      this.connectionFault ??= error.cause;
      return null;
    }
  }

  /** Also notes a connection fault, which ends the cycle. */
  causeOf(error: unknown): Cause {
    if (!(error instanceof TransportError)) {
      this.lease.context.onFault(error);
      return { code: 'internal', detail: (error as NodeJS.ErrnoException).code };
    }
    if (error.isConnectionFault) this.connectionFault ??= error.cause;
    return error.cause;
  }

  /** A link is kept only after a cycle without a failure, so a port that has just failed begins with one file. */
  end(wasFlawless: boolean): void {
    this.#unsubscribe?.();
    this.lease.cutOff.removeEventListener('abort', this.#cut);
    if (this.link && wasFlawless && this.isUsable)
      this.lease.context.sessions.keep(this.lease.port, this.direction, this.link);
    else this.#cut();
  }

  /** A new global proxy stops the run, as new settings of the port do. */
  #watchGlobalProxy(): () => void {
    const { store, sessions } = this.lease.context;
    const stopIfChanged = async (): Promise<void> => {
      if (this.link && (await sessions.hasOldProxy(this.link))) this.lease.stop(oldSettingsGraceMs);
    };
    // If the database is away, the next cycle sees the change.
    return store.subscribe(({ topics }) => topics.includes('settings') && stopIfChanged().catch(() => {}));
  }
}
