import { updateState } from '@/db/ports/state';
import { appendLog } from '@/db/records/append';
import { type LeftOut, type LeftOutEntry, leftOutReasons, needsAttention } from '@/lib/model/left-out';
import type { PortLease } from '../runs/port-lease';

const mostExamples = 20;
const mostNameLength = 300;

function inShownOrder(a: LeftOutEntry, b: LeftOutEntry): number {
  return leftOutReasons.indexOf(a.reason) - leftOutReasons.indexOf(b.reason) || (a.name < b.name ? -1 : 1);
}

/** Counts what a listing leaves out. Its examples do not depend on the listing's order, so a warning is not repeated. */
export class LeftOutTally {
  #count = 0;
  #examples: LeftOutEntry[] = [];

  readonly add = ({ name, reason }: LeftOutEntry): void => {
    this.#count++;
    const shownName = name.slice(0, mostNameLength).replace(/[\p{Cc}\p{Cs}]/gu, '\ufffd');
    if (this.#examples.push({ name: shownName, reason }) > 50 * mostExamples) this.#trim();
  };

  get total(): LeftOut {
    this.#trim();
    return { count: this.#count, examples: this.#examples };
  }

  #trim(): void {
    this.#examples = this.#examples.sort(inShownOrder).slice(0, mostExamples);
  }
}

/** Shows it on the port, with one warning for each reason that has a new name. An unchanged listing writes nothing. */
export async function recordLeftOut(lease: PortLease, leftOut: LeftOut): Promise<void> {
  const { id, state } = lease.port;
  const before = state.leftOut ?? { count: 0, examples: [] };
  if (JSON.stringify(before) === JSON.stringify(leftOut)) return;
  const isNew = ({ name, reason }: LeftOutEntry): boolean =>
    needsAttention(reason) && !before.examples.some((old) => old.name === name && old.reason === reason);
  const warnings = new Map(
    leftOut.examples
      .filter(isNew)
      .reverse()
      .map((entry) => [entry.reason, entry]),
  );
  await lease.write(async (tx) => {
    for (const entry of warnings.values()) await appendLog(tx, id, { code: 'source-left-out', ...entry });
    await updateState(tx, id, { leftOut: leftOut.count > 0 ? leftOut : null });
    tx.touch('ports', id);
  });
}
