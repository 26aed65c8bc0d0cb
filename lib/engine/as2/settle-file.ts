import { reviewIncident } from '@/db/incidents/track';
import type { PayloadDisk } from '@/db/payloads/disk';
import { countMovement } from '@/db/ports/counters';
import { loadPort, type StoredPort } from '@/db/ports/load';
import { applyEvent } from '@/db/ports/standings';
import { updateState } from '@/db/ports/state';
import { nextDueAt } from '@/db/queue/due';
import type { FileRow } from '@/db/queue/enqueue';
import {
  endAsError,
  endOvertaken,
  markDelivered,
  markMayHaveLanded,
  markNameTaken,
  markTried,
  markWaiting,
} from '@/db/queue/outcomes';
import { dropStepOutputs } from '@/db/queue/step-outputs';
import { appendTries } from '@/db/records/append';
import { dropIfNotKept } from '@/db/retention/port-contents';
import type { Dispatch } from '@/db/schema/as2';
import type { Tx } from '@/db/store/connection';
import { loseAttempt } from '@/lib/backoff/ladder';
import type { Cause } from '@/lib/model/cause';
import { isHeld } from '@/lib/model/port';
import { recordCycle } from '../runs/record-cycle';
import type { Report } from '../runs/report';
import { Tally } from '../send/tally';
import type { CheckedMdn } from './check-mdn';

type Settling = { port: StoredPort; file: FileRow; dispatch: Dispatch };

/**
 * The cycle that sent the message has ended, and saw only a 200. So the receipt counts as a cycle of its own: a failed
 * one if it has a cause.
 */
async function countForPort(tx: Tx, { port, dispatch }: Settling, cause: Cause | null): Promise<void> {
  const report: Report = {
    direction: 'send',
    startedAt: tx.now,
    tally: new Tally(false),
    verdict: cause ? { result: 'failed', fault: { cause, isConnectionFault: true } } : { result: 'success' },
    succeeded: Number(!cause),
    failed: 0,
    portFault: cause,
    cause,
    stoppedEarly: cause !== null,
  };
  if (cause) await recordCycle(tx, port.id, dispatch.by, report);
  const counts = !isHeld(port.hold, tx.now) && (!cause || dispatch.by.kind === 'automation');
  if (counts) await applyEvent(tx, port, { kind: 'automated-run', instance: dispatch.instance, cycles: [report] });
  // A cycle that is still under way has seen only 200s. It stops, and counts for nothing.
  if (counts && cause) await updateState(tx, port.id, { epoch: port.state.epoch + 1 });
  await reviewIncident(tx, port.id, { cycles: [report], isAutomated: counts, filesWaited: port.state.unsent });
}

async function deliver(tx: Tx, settling: Settling): Promise<void> {
  const { port, file, dispatch } = settling;
  const { by, location } = dispatch;
  await markDelivered(tx, by, [[file, { location }]]);
  await endOvertaken(tx, port.id, file);
  await appendTries(tx, { portId: port.id, direction: 'send', by }, [
    { fileId: file.id, fileName: file.name, fileSize: file.size, cause: null },
  ]);
  await countMovement(tx, port.id, { [file.status]: -1, success: 1, sent: 1 });
  if (port.state.progress.send.lastCause?.code === 'receipt-rejected') await countForPort(tx, settling, null);
}

async function reject(tx: Tx, settling: Settling, cause: Cause): Promise<void> {
  const { port, file, dispatch } = settling;
  await markNameTaken(tx, { seq: file.seq, cause: null, retryAt: null, blockedSince: null });
  // The receipts of one round of messages are one failure, and those for settings that have since changed are none.
  const isWaiting = (port.state.progress.send.retryAt ?? 0) > tx.now;
  if (!isWaiting && dispatch.revision === port.revision) await countForPort(tx, settling, cause);
}

async function refuse(tx: Tx, { port, file, dispatch }: Settling, cause: Cause): Promise<void> {
  const { seq, failedTries, refusals } = file;
  const counts = { failedTries: failedTries + 1, refusals: refusals + 1 };
  await markTried(tx, { seq, cause, ...counts, largestSentSince: -1, blockedSince: null });
  await appendTries(tx, { portId: port.id, direction: 'send', by: dispatch.by }, [
    { fileId: file.id, fileName: file.name, cause },
  ]);
  await countMovement(tx, port.id, { failed: 1 });
  const penalty = loseAttempt(file.attempts, port.options.automation, tx.now);
  await markWaiting(tx, { seq, isSuspect: true, ...penalty });
  if (penalty.retryAt === null) await endAsError(tx, port.id, [{ seq, cause }]);
}

/** What an asynchronous receipt does to its file and port. A good one also delivers a file that was given up on. */
export async function settleFile(
  tx: Tx,
  disk: PayloadDisk,
  file: FileRow,
  dispatch: Dispatch,
  { cause, mayHaveLanded }: CheckedMdn,
): Promise<void> {
  const port = await loadPort(tx, file.portId);
  if (!port) return;
  const settling = { port, file, dispatch };
  if (!cause) {
    await deliver(tx, settling);
    await dropStepOutputs(tx, disk, [file.seq]);
    await dropIfNotKept(tx, disk, port, [file.seq]);
  } else if (file.status === 'unsent') {
    if (mayHaveLanded) await markMayHaveLanded(tx, { seq: file.seq, mayHaveLanded });
    await (cause.code === 'receipt-rejected' ? reject : refuse)(tx, settling, cause);
  }
  // A run that is under way does this as it ends.
  if (!port.state.running) await updateState(tx, port.id, { sendDueAt: await nextDueAt(tx, port.id, tx.now) });
  tx.touch('files', port.id);
}
