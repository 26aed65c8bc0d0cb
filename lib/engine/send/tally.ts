import type { DueFile } from '@/db/queue/due';
import { clearsPartner } from '@/lib/backoff/blame';
import type { Cause } from '@/lib/model/cause';
import type { DispatchTally, FailedSend } from '../runs/report';
import type { Outcome } from './ledger';

/** Counts a send cycle's outcomes as they come. */
export class Tally implements DispatchTally {
  went = 0;
  largestSent = -1;
  namesTaken = 0;
  readonly failures: FailedSend[] = [];
  connectionFault: Cause | null = null;
  waitCause: Cause | null = null;
  readonly newlyBlockedSeqs: number[] = [];
  failuresInARow = 0;
  /** Files that ended as Error because their contents are missing or damaged. That says nothing about the port. */
  readonly unusable: Cause[] = [];
  /** The failures that no later file has passed yet, with their places among the files started and the failures. */
  readonly #unpassed = new Map<FailedSend, { order: number; index: number }>();

  constructor(readonly followsDelivery: boolean) {}

  /** A file that went is evidence only against the `failuresBefore` that had come when its bytes were across. */
  count(file: DueFile, order: number, outcome: Outcome, failuresBefore = this.failures.length): void {
    switch (outcome.kind) {
      case 'went':
        this.#countSuccess(file, order, failuresBefore);
        break;
      case 'awaits-receipt':
        if (outcome.isSuccess) this.#countSuccess(file, order, failuresBefore);
        else this.waitCause = { code: 'receipt-awaited' };
        break;
      case 'failed': {
        const failure = { file, cause: outcome.cause, isPassed: false };
        this.#unpassed.set(failure, { order, index: this.failures.length });
        this.failures.push(failure);
        this.failuresInARow++;
        break;
      }
      case 'name-taken':
        this.namesTaken++;
        this.waitCause = outcome.cause;
        break;
      case 'no-room':
        this.waitCause = outcome.cause;
        break;
      case 'unusable':
        this.unusable.push({ code: outcome.code });
    }
  }

  #countSuccess({ size }: DueFile, order: number, failuresBefore: number): void {
    this.went++;
    this.largestSent = Math.max(this.largestSent, size);
    this.failuresInARow = Math.min(this.failuresInARow, this.failures.length - failuresBefore);
    for (const [failure, failed] of this.#unpassed) {
      failure.isPassed = order > failed.order && failed.index < failuresBefore && clearsPartner(size, failure);
      if (failure.isPassed) this.#unpassed.delete(failure);
    }
  }

  /** `isFirst`: it is directly behind the file that holds things up. */
  countBehind({ seq, blockedSince }: DueFile, isFirst: boolean): void {
    this.waitCause ??= { code: 'behind' };
    if (isFirst && blockedSince === null) this.newlyBlockedSeqs.push(seq);
  }
}
