import { countMovement } from '@/db/ports/counters';
import { appendTries } from '@/db/records/append';
import { appendCycle } from '@/db/records/cycles';
import type { Tx } from '@/db/store/connection';
import { shownResult } from '@/lib/backoff/verdict';
import type { Agent } from '@/lib/model/actor';
import type { Report } from './report';

/** Puts a cycle on the port's timeline. A fault of the port gets one row in the transaction log, however many files wait. */
export async function recordCycle(tx: Tx, portId: string, by: Agent, report: Report): Promise<void> {
  const { direction, startedAt, verdict, succeeded, failed, cause, portFault } = report;
  if (portFault) {
    await appendTries(tx, { portId, direction, by }, [{ fileId: null, fileName: null, cause: portFault }]);
    await countMovement(tx, portId, { failed: 1 });
  }
  if (verdict)
    await appendCycle(tx, { portId, direction, by, startedAt, result: shownResult(verdict), succeeded, failed, cause });
}
