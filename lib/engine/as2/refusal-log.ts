import { appendLog } from '@/db/records/append';
import type { Store } from '@/db/store/store';
import type { As2Refusal } from '@/lib/model/log-entry';
import { inboundLimits } from './limits';

/** Tells operators why a partner's messages do not get in, without letting a stranger fill the log. */
export class RefusalLog {
  readonly #loggedAt = new Map<string, number>();

  constructor(private readonly store: Store) {}

  async add(portId: string | null, reason: As2Refusal, address: string, text: string): Promise<void> {
    const key = `${reason} ${portId}`;
    const now = this.store.clock.elapsedMs();
    if (now - (this.#loggedAt.get(key) ?? -Infinity) < inboundLimits.logEveryMs) return;
    this.#loggedAt.set(key, now);
    const detail = text.slice(0, 300).replace(/\p{Cc}/gu, ' ');
    await this.store.write((tx) => appendLog(tx, portId, { code: 'as2-refused', refusal: reason, address, detail }));
  }
}
