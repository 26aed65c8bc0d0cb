import { readSettings } from '@/db/facts';
import type { StoredPort } from '@/db/ports/load';
import { endOutageOfGone, recordJudgement } from '@/db/ports/standings';
import { updateState } from '@/db/ports/state';
import { nextDueAt } from '@/db/queue/due';
import { appendLog, raiseAlert } from '@/db/records/append';
import type { Tx } from '@/db/store/connection';
import { judge } from '@/lib/backoff/judge';
import { healthy } from '@/lib/backoff/standing';
import { automationAgent } from '@/lib/model/actor';
import { type Direction, isHeld } from '@/lib/model/port';
import { runReceiveCycle } from '../receive/cycle';
import { policyOf } from '../scheduling/plan';
import { blameFiles } from '../send/blame';
import { runSendCycle } from '../send/cycle';
import { progressAfter } from './automation-state';
import type { PortLease } from './port-lease';
import { recordCycle } from './record-cycle';
import { type Report, wasRefusedLogin } from './report';

/** The last write of a run. It gets the port as it is by then. */
export type Conclusion = (tx: Tx, port: StoredPort) => Promise<void>;

const cycleRunners = { send: runSendCycle, receive: runReceiveCycle };

export async function runAutomated(lease: PortLease, directions: Direction[]): Promise<Conclusion> {
  const reports: Report[] = [];
  for (const direction of directions) {
    if (!lease.isStopping && !reports.some(wasRefusedLogin))
      reports.push(await cycleRunners[direction](lease, automationAgent));
  }
  const wasCutShort = lease.isStopping;

  return async (tx, port) => {
    for (const report of reports) await recordCycle(tx, port.id, automationAgent, report);
    const counts = !wasCutShort && port.state.epoch === lease.port.state.epoch && !isHeld(port.hold, tx.now);
    if (counts) await drawConsequences(tx, port, reports, lease.port.state.unsent);
    if (directions.includes('send'))
      await updateState(tx, port.id, { sendDueAt: await nextDueAt(tx, port.id, tx.now) });
  };
}

async function drawConsequences(tx: Tx, port: StoredPort, reports: Report[], filesWaited: number): Promise<void> {
  let { progress } = port.state;
  for (const report of reports) {
    const { direction, verdict, portFault: cause } = report;
    if (cause && wasRefusedLogin(report) && !progress.loginRefused) {
      await appendLog(tx, port.id, { code: 'login-refused', direction, cause });
      await raiseAlert(tx, port.id, { event: 'login.refused', direction, cause });
    }
    if (direction === 'send' && verdict?.result !== 'failed') await blameFiles(tx, port, report.tally);
    if (verdict?.result === 'success') await endOutageOfGone(tx, port, direction, filesWaited);
    progress = progressAfter(progress, report, port.options.automation, tx.now);
  }
  await updateState(tx, port.id, { progress });

  const verdicts = Object.fromEntries(reports.map(({ direction, verdict }) => [direction, verdict ?? undefined]));
  const policy = policyOf(port, (await readSettings(tx)).backoffPolicy);
  await recordJudgement(
    tx,
    port,
    judge(port.standings.get(tx.instance) ?? healthy, verdicts, policy, tx.now),
    filesWaited,
  );
}
