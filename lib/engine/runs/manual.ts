import type { StoredPort } from '@/db/ports/load';
import { forgetFailures } from '@/db/ports/standings';
import { updateState } from '@/db/ports/state';
import { nextDueAt } from '@/db/queue/due';
import { endFileWaits } from '@/db/queue/timing';
import { appendLog } from '@/db/records/append';
import { countStillUnsent, type ManualRun, updateRun } from '@/db/runs';
import type { Tx } from '@/db/store/connection';
import type { Cause } from '@/lib/model/cause';
import { runReceiveCycle } from '../receive/cycle';
import { skipExisting } from '../receive/skip';
import { runSendCycle } from '../send/cycle';
import type { Conclusion } from './automated';
import type { PortLease } from './port-lease';
import { recordCycle } from './record-cycle';
import { hasLoggedIn, type Report } from './report';

/** A manual run ignores pauses, holds and schedules. Its failure costs nothing, and its success clears every instance. */
export async function runManual(lease: PortLease, run: ManualRun): Promise<Conclusion> {
  const { kind, by, fileSeqs } = run;
  const toSend = fileSeqs
    ? await lease.read((db) => countStillUnsent(db, run.portId, fileSeqs))
    : lease.port.state.unsent;
  const runners = { send: runSendCycle, receive: runReceiveCycle, skip: skipExisting };
  const report = await runners[kind](lease, by, fileSeqs);
  const wasCutShort = lease.isStopping;

  return async (tx, port) => {
    const { succeeded } = report;
    if (kind !== 'skip' || report.portFault) await recordCycle(tx, port.id, by, report);
    if (kind === 'skip' && succeeded > 0) await appendLog(tx, port.id, { code: 'source-skipped', count: succeeded });
    await rewardSuccess(tx, port, run, report, lease.port.state.unsent);
    await updateState(tx, port.id, { sendDueAt: await nextDueAt(tx, port.id, tx.now) });

    const total = run.succeeded + succeeded;
    // Cut short by a save or a shutdown, it stays open and goes on from where it was.
    if (wasCutShort) return void (await updateRun(tx, run.seq, { succeeded: total }));
    const failed = kind === 'send' ? Math.max(toSend - succeeded, report.failed) : report.failed;
    await updateRun(tx, run.seq, { state: 'done', succeeded: total, failed, cause: causeToShow(report, failed) });
  };
}

/** Whoever asked for the run is also told of reasons that are no fault of the port's. */
function causeToShow(report: Report, failed: number): Cause | null {
  if (report.direction === 'receive') return report.isDiskFull ? { code: 'disk-full' } : report.cause;
  return report.cause ?? (failed > 0 && report.hasLeftOneBehind ? { code: 'behind' } : null);
}

async function rewardSuccess(
  tx: Tx,
  port: StoredPort,
  { kind, by }: ManualRun,
  report: Report,
  filesWaited: number,
): Promise<void> {
  if (kind !== 'skip' && report.succeeded > 0) {
    if (await forgetFailures(tx, port, { reason: `manual-${kind}`, by, filesWaited })) await endFileWaits(tx, port.id);
  } else if (hasLoggedIn(report)) {
    await updateState(tx, port.id, { progress: { ...port.state.progress, loginRefused: null } });
  }
}
