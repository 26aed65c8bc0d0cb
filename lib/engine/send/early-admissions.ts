import type { DueFile } from '@/db/queue/due';
import type { PortLease } from '../runs/port-lease';
import { TaskGroup } from '../runs/task-group';
import type { Admission, Outcome, SendLedger } from './ledger';

/** As many files are admitted early as have gone in about this time. So on a slow port none is. */
const aheadMs = 50;
const fewestAhead = 8;
const mostAhead = 256;
/** A file that is stored as in flight cannot be deleted, so one that has not started by then is taken back. */
const lapseMs = 250;
/** How long a delivery's record may wait to share the commit of the next admissions. */
const holdMs = 10;

/** Whether it can go is known before its turn only for a new file that is behind no other. */
function isPlain({ waitsFor, earlierUnsent, cause, mayHaveLanded }: DueFile): boolean {
  return waitsFor === null && earlierUnsent === null && cause === null && !mayHaveLanded;
}

/**
 * The ledger as a dispatch uses it. While files go quickly, the next ones are stored as in flight before their turn, so
 * that no transfer waits for a commit, and many share each.
 */
export class EarlyAdmissions {
  readonly #early = new Map<number, { file: DueFile; admission: Promise<Admission> }>();
  readonly #held: [DueFile, Outcome][] = [];
  readonly #writes = new TaskGroup();
  #lapseTimer: NodeJS.Timeout | undefined;
  #unsubscribe: (() => void) | undefined;
  #holdTimer: NodeJS.Timeout | undefined;
  /** The files that have gone, each counting for less as it ages. */
  #lately = 0;
  #countedAt = 0;

  constructor(
    private readonly lease: PortLease,
    private readonly ledger: SendLedger,
  ) {}

  /** The files from `next` on will be offered in order. */
  lookAhead(files: DueFile[], next: number): void {
    const wanted = Math.min(this.#wentLately(), mostAhead);
    if (wanted < fewestAhead || this.#early.size > wanted / 2) return;
    for (let index = next + this.#early.size; index < next + wanted; index++) {
      const file = files[index];
      // One that came later must not overtake a file that has to wait for its own commit.
      if (!file || !isPlain(file) || this.#early.has(file.seq)) return;
      const admission = this.#admitNow(file);
      this.#early.set(file.seq, { file, admission });
      this.#writes.add(admission);
      this.#lapseTimer = this.#lapseTimer?.refresh() ?? setTimeout(() => this.#takeBack(), lapseMs);
      this.#unsubscribe ??= this.#takeBackOnSave();
    }
  }

  admit(file: DueFile): Promise<Admission> {
    const early = this.#early.get(file.seq);
    this.#early.delete(file.seq);
    return early?.admission ?? this.#admitNow(file);
  }

  record(file: DueFile, outcome: Outcome): void {
    const hasGone = outcome.kind === 'went';
    this.#lately = hasGone ? this.#wentLately() + 1 : 0;
    this.#held.push([file, outcome]);
    if (hasGone && this.#early.size > 0) this.#holdTimer ??= setTimeout(() => this.#writeHeld(), holdMs);
    else this.#writeHeld();
  }

  /** Until every outcome is recorded, and only files that have started are stored as in flight. */
  drain(): Promise<void> {
    this.#takeBack();
    return this.#writes.drain();
  }

  #wentLately(): number {
    const now = performance.now();
    this.#lately *= Math.exp((this.#countedAt - now) / aheadMs);
    this.#countedAt = now;
    return this.#lately;
  }

  /** An earlier file's outcome may be what lets this one go. */
  #admitNow(file: DueFile): Promise<Admission> {
    this.#writeHeld();
    return this.ledger.admit(file);
  }

  #writeHeld(): void {
    clearTimeout(this.#holdTimer);
    this.#holdTimer = undefined;
    for (const [file, outcome] of this.#held.splice(0)) this.#writes.add(this.ledger.record(file, outcome));
  }

  /** The run itself hears of a save only a moment after its answer, and no file may start on the old settings then. */
  #takeBackOnSave(): () => void {
    const { context, port } = this.lease;
    return context.store.subscribe(({ topics, ports }) => {
      if (topics.includes('ports') && (ports === 'all' || ports.includes(port.id))) this.#takeBack();
    });
  }

  #takeBack(): void {
    clearTimeout(this.#lapseTimer);
    this.#unsubscribe?.();
    this.#lapseTimer = this.#unsubscribe = undefined;
    for (const { file } of this.#early.values()) this.#held.push([file, { kind: 'not-tried', mayHaveLanded: false }]);
    this.#early.clear();
    this.#writeHeld();
  }
}
