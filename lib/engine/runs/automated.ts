import { reviewIncident } from '@/db/incidents/track';
import type { StoredPort } from '@/db/ports/load';
import { closePeriodOfGone } from '@/db/ports/periods';
import { applyEvent } from '@/db/ports/standings';
import { updateState } from '@/db/ports/state';
import { nextDueAt } from '@/db/queue/due';
import type { Tx } from '@/db/store/connection';
import { wasRefusedLogin } from '@/lib/backoff/cycle';
import type { EarlyReason } from '@/lib/backoff/standing';
import { automationAgent } from '@/lib/model/actor';
import { type Direction, isHeld } from '@/lib/model/port';
import { runReceiveCycle } from '../receive/cycle';
import { blameFiles, recordEvidence } from '../send/blame';
import { runSendCycle } from '../send/cycle';
import type { PortLease } from './port-lease';
import { recordCycle } from './record-cycle';
import type { Report } from './report';

/** The last write of a run. It gets the port as it is by then. */
export type Conclusion = (tx: Tx, port: StoredPort) => Promise<void>;

/** Only the run that ends a pause has both directions, or none. */
export async function runAutomated(
  lease: PortLease,
  directions: Direction[],
  early: EarlyReason | undefined,
): Promise<Conclusion> {
  const reports: Report[] = [];
  if (directions.includes('send')) reports.push(await runSendCycle(lease, automationAgent));
  if (directions.includes('receive') && !lease.isStopping && !reports.some(wasRefusedLogin)) {
    // A send that failed is not recorded until the run ends, and until then it would seem due again.
    await lease.beginReceiving(reports.some(({ cause }) => cause) ? 'manual' : 'all');
    reports.push(await runReceiveCycle(lease, automationAgent));
  }
  const wasCutShort = lease.isStopping;

  return async (tx, port) => {
    for (const report of reports) await recordCycle(tx, port.id, automationAgent, report);
    const counts = !wasCutShort && port.state.epoch === lease.port.state.epoch && !isHeld(port.hold, tx.now);
    if (counts) await applyReports(tx, port, reports, early, lease.port.state.unsent);
    await reviewIncident(tx, port.id, { cycles: reports, isAutomated: counts, filesWaited: lease.port.state.unsent });
    if (directions.includes('send'))
      await updateState(tx, port.id, { sendDueAt: await nextDueAt(tx, port.id, tx.now) });
  };
}

async function applyReports(
  tx: Tx,
  port: StoredPort,
  cycles: Report[],
  early: EarlyReason | undefined,
  filesWaited: number,
): Promise<void> {
  for (const cycle of cycles) {
    const { direction, verdict } = cycle;
    if (direction === 'send' && verdict?.result !== 'failed') {
      await recordEvidence(tx, port.id, cycle.tally);
      await blameFiles(tx, port, cycle.tally);
    }
    if (verdict?.result === 'success') await closePeriodOfGone(tx, port, direction, filesWaited);
  }
  await applyEvent(tx, port, { kind: 'automated-run', instance: tx.instance, cycles, early }, { filesWaited });
}
