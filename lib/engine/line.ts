import type { Cause } from '@/lib/model/cause';
import type { Direction } from '@/lib/model/port';
import { type Session, TransportError } from '@/lib/transports/transport';
import type { Link } from './links';
import type { Turn } from './turn';

/** A cycle's way to the partner. It connects when first needed, again if the link is lost, and never after a connection fault. */
export class Line {
  link: Link | null = null;
  connectionFault: Cause | null = null;
  readonly #cut = (): void => this.link?.session.close();

  constructor(
    private readonly turn: Turn,
    private readonly direction: Direction,
  ) {
    turn.cutOff.addEventListener('abort', this.#cut);
  }

  get isUsable(): boolean {
    return !this.connectionFault && !this.turn.isStopping;
  }

  /** Null when the cycle must end. One call at a time. */
  async session(): Promise<Session | null> {
    if (this.isUsable && !this.link?.session.isOpen) {
      try {
        this.link = await this.turn.workshop.links.open(this.turn.port, this.direction, this.turn.stopping);
      } catch (error) {
        if (!this.turn.isStopping) this.connectionFault = this.causeOf(error);
      }
    }
    return this.isUsable ? (this.link?.session ?? null) : null;
  }

  /** Also notes a connection fault, which ends the cycle. */
  causeOf(error: unknown): Cause {
    if (!(error instanceof TransportError)) {
      this.turn.workshop.onFault(error);
      return { code: 'internal', detail: (error as NodeJS.ErrnoException).code };
    }
    if (error.isConnectionFault) this.connectionFault ??= error.cause;
    return error.cause;
  }

  /** A link is kept only after a cycle without a failure, so a port that has just failed begins with one file. */
  end(wasFlawless: boolean): void {
    this.turn.cutOff.removeEventListener('abort', this.#cut);
    if (this.link && wasFlawless && this.isUsable)
      this.turn.workshop.links.keep(this.turn.port, this.direction, this.link);
    else this.#cut();
  }
}
