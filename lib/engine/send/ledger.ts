import type { Content } from '@/db/payloads/rows';
import { countMovement } from '@/db/ports/counters';
import { isSavedSince } from '@/db/ports/ownership';
import { updateState } from '@/db/ports/state';
import { type DueFile, sendableContents } from '@/db/queue/due';
import {
  endAsError,
  endOvertaken,
  markDelivered,
  markMayHaveLanded,
  markNameTaken,
  markTried,
} from '@/db/queue/outcomes';
import { dropStepOutputs } from '@/db/queue/step-outputs';
import { appendTries, type Try } from '@/db/records/append';
import { dropIfNotKept } from '@/db/retention/port-contents';
import { batched } from '@/db/store/batch';
import type { Tx } from '@/db/store/connection';
import { isRefusal } from '@/lib/backoff/causes';
import type { Agent } from '@/lib/model/actor';
import type { Cause } from '@/lib/model/cause';
import type { Delivery } from '@/lib/transports/transport';
import type { PortLease } from '../runs/port-lease';

export type Outcome = (
  | { kind: 'went'; delivery: Delivery }
  | { kind: 'failed'; cause: Cause; mayHaveLanded: boolean }
  /** The partner has not collected the last file of this name. That is no failure. */
  | { kind: 'name-taken'; cause: Cause }
  /** Our own disk has no room for the output of its steps. That is no failure either. */
  | { kind: 'no-room'; cause: Cause }
  /** It met a connection fault, which is no try of the file's. */
  | { kind: 'not-tried'; mayHaveLanded: boolean }
  | { kind: 'unusable'; code: 'content-missing' | 'content-damaged' }
  /** Its AS2 receipt comes later. `isSuccess`: it was posted now, and that counts for the port as a file that went. */
  | { kind: 'awaits-receipt'; isSuccess: boolean }
) & {
  /** Further writes in the same commit as the outcome. After false, the outcome itself is not recorded. */
  inCommit?(tx: Tx): Promise<boolean>;
};

type Entry = { file: DueFile; outcome: Outcome | null };

/** Undefined for a file that is no longer Unsent or is behind another, and null for one whose contents are lost. */
export type Admission = Content | null | undefined;

/** A manual run costs a file nothing, not even its place. */
export function refusalsAfter({ refusals }: DueFile, cause: Cause, { isManual }: PortLease): number {
  return refusals + Number(!isManual && isRefusal(cause));
}

/** A wait for a taken name gets one log row, however often the file is looked at. */
function isLogged(file: DueFile, outcome: Outcome): outcome is Outcome & { cause: Cause } {
  return outcome.kind === 'failed' || (outcome.kind === 'name-taken' && file.cause?.code !== 'name-taken');
}

/** A send cycle's writes. The files that have just ended and those that take their places share a commit. */
export class SendLedger {
  readonly #inFlight = new Set<number>();
  readonly #enter: (entry: Entry) => Promise<Admission>;

  constructor(
    private readonly lease: PortLease,
    private readonly by: Agent,
  ) {
    this.#enter = batched(lease.write, (tx, entries) => this.#write(tx, entries));
  }

  /** Stores that the file is in flight, so that a crash cannot leave a delivery unsuspected. */
  admit(file: DueFile): Promise<Admission> {
    return this.#enter({ file, outcome: null });
  }

  record(file: DueFile, outcome: Outcome): Promise<unknown> {
    return this.#enter({ file, outcome });
  }

  async #write(tx: Tx, entries: Entry[]): Promise<Admission[]> {
    const portId = this.lease.port.id;
    const tries: Try[] = [];
    let failed = 0;
    const admitted = new Set<number>();
    const delivered: [DueFile, Delivery][] = [];
    for (const { file, outcome } of entries) {
      if (!outcome) {
        admitted.add(file.seq);
        continue;
      }
      admitted.delete(file.seq);
      this.#inFlight.delete(file.seq);
      if (outcome.inCommit && !(await outcome.inCommit(tx))) continue;
      if (outcome.kind === 'went') delivered.push([file, outcome.delivery]);
      else await this.#storeSetback(tx, file, outcome);
      if (outcome.kind === 'went')
        tries.push({ fileId: file.id, fileName: file.name, fileSize: file.size, cause: null });
      if (outcome.kind === 'failed') failed++;
      if (isLogged(file, outcome)) tries.push({ fileId: file.id, fileName: file.name, cause: outcome.cause });
    }
    await markDelivered(tx, this.by, delivered);
    const { disk } = this.lease.context.store;
    await dropStepOutputs(
      tx,
      disk,
      delivered.map(([{ seq }]) => seq),
    );
    await dropIfNotKept(
      tx,
      disk,
      this.lease.port,
      delivered.map(([{ seq }]) => seq),
    );
    for (const [file] of delivered) if (file.earlierUnsent) await endOvertaken(tx, portId, file);
    if (tries.length > 0) {
      const sent = delivered.length;
      await appendTries(tx, { portId, direction: 'send', by: this.by }, tries);
      await countMovement(tx, portId, { unsent: -sent, success: sent, sent, failed });
    }

    // The run hears of a save a moment later. Until then no file may start, since the save may have asked for encryption.
    const isOutdated = admitted.size > 0 && (await isSavedSince(tx, this.lease.port));
    if (isOutdated) tx.afterCommit(() => this.lease.stop());
    const contents = await sendableContents(tx, disk, isOutdated ? [] : [...admitted]);
    for (const seq of contents.keys()) this.#inFlight.add(seq);
    await updateState(tx, portId, { inFlight: [...this.#inFlight] });
    tx.touch('files', portId);
    return entries.map(({ file }) => contents.get(file.seq));
  }

  async #storeSetback(tx: Tx, file: DueFile, outcome: Exclude<Outcome, { kind: 'went' }>): Promise<void> {
    const { seq } = file;
    const { isManual, port } = this.lease;
    const portId = port.id;
    if ('mayHaveLanded' in outcome && outcome.mayHaveLanded) {
      await markMayHaveLanded(tx, { seq, mayHaveLanded: true });
      if (file.earlierUnsent) await endOvertaken(tx, portId, file);
    }
    switch (outcome.kind) {
      case 'failed':
        return markTried(tx, {
          seq,
          cause: outcome.cause,
          failedTries: file.failedTries + Number(!isManual),
          refusals: refusalsAfter(file, outcome.cause, this.lease),
          largestSentSince: -1,
          blockedSince: null,
        });
      case 'no-room':
      case 'name-taken': {
        const since = file.cause?.code === 'name-taken' ? file.blockedSince : null;
        const retryAt = tx.now + port.options.automation.retryIntervalSeconds * 1000;
        return markNameTaken(tx, { seq, cause: outcome.cause, retryAt, blockedSince: since ?? tx.now });
      }
      case 'not-tried':
      case 'awaits-receipt':
        return;
      case 'unusable':
        await dropStepOutputs(tx, this.lease.context.store.disk, [seq]);
        return endAsError(tx, portId, [{ seq, cause: { code: outcome.code } }]);
    }
  }
}
