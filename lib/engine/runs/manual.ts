import { reviewIncident } from '@/db/incidents/track';
import { applyEvent } from '@/db/ports/standings';
import { updateState } from '@/db/ports/state';
import { nextDueAt } from '@/db/queue/due';
import { appendLog } from '@/db/records/append';
import { countStillUnsent, type ManualRun, updateRun } from '@/db/runs';
import type { PortEvent } from '@/lib/backoff/advance';
import type { Cause } from '@/lib/model/cause';
import { runReceiveCycle } from '../receive/cycle';
import { skipExisting } from '../receive/skip';
import { recordEvidence } from '../send/blame';
import { runSendCycle } from '../send/cycle';
import type { Conclusion } from './automated';
import type { PortLease } from './port-lease';
import { recordCycle } from './record-cycle';
import type { Report } from './report';

/** A manual run ignores pauses, holds and schedules. Its failure costs nothing, and its success clears every instance. */
export async function runManual(lease: PortLease, run: ManualRun): Promise<Conclusion> {
  const { kind, by, fileSeqs } = run;
  const filesWaited = lease.port.state.unsent;
  const toSend = fileSeqs ? await lease.read((db) => countStillUnsent(db, run.portId, fileSeqs)) : filesWaited;
  if (kind !== 'send') await lease.beginReceiving('all');
  const runners = { send: runSendCycle, receive: runReceiveCycle, skip: skipExisting };
  const report = await runners[kind](lease, by, fileSeqs);
  const wasCutShort = lease.isStopping;

  return async (tx, port) => {
    const { succeeded } = report;
    if (kind !== 'skip' || report.portFault) await recordCycle(tx, port.id, by, report);
    if (kind === 'skip' && succeeded > 0) await appendLog(tx, port.id, { code: 'source-skipped', count: succeeded });
    if (report.direction === 'send') await recordEvidence(tx, port.id, report.tally);
    const event: PortEvent =
      kind === 'skip'
        ? { kind: 'source-skipped', cycle: report }
        : { kind: 'manual-run', instance: tx.instance, cycle: report };
    await applyEvent(tx, port, event, { by, filesWaited });
    await reviewIncident(tx, port.id, { cycles: [report], isAutomated: false, filesWaited });
    await updateState(tx, port.id, { sendDueAt: await nextDueAt(tx, port.id, tx.now) });

    const total = run.succeeded + succeeded;
    // Cut short by a save, a shutdown or a long receive, it stays open and goes on from where it was.
    if (wasCutShort) return void (await updateRun(tx, run.seq, { state: 'waiting', succeeded: total }));
    const failed = kind === 'send' ? Math.max(toSend - succeeded, report.failed) : report.failed;
    await updateRun(tx, run.seq, { state: 'done', succeeded: total, failed, cause: causeToShow(report, failed) });
  };
}

/** Whoever asked for the run is also told of reasons that are no fault of the port's. */
function causeToShow(report: Report, failed: number): Cause | null {
  if (report.direction === 'receive') return report.isDiskFull ? { code: 'disk-full' } : report.cause;
  return report.cause ?? (failed > 0 ? report.tally.waitCause : null);
}
