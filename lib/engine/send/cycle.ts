import {
  chosenFiles,
  type DueFile,
  duePage,
  duePageSize,
  lastFileSeq,
  leastTried,
  type Pass,
  type Remainder,
} from '@/db/queue/due';
import { sendVerdict } from '@/lib/backoff/blame';
import { mayBeConnectionLimit } from '@/lib/backoff/causes';
import type { Agent } from '@/lib/model/actor';
import type { PortLease } from '../runs/port-lease';
import type { Report } from '../runs/report';
import { Dispatch } from './dispatch';

const mostFailuresInARow = 10;
const mostOtherFiles = 10;

/** Sends the files that are due, or for a manual run the chosen ones or else all: oldest first, suspect files last. */
export async function runSendCycle(lease: PortLease, by: Agent, chosenSeqs: number[] | null = null): Promise<Report> {
  const startedAt = lease.context.store.clock.now();
  const dispatch = new Dispatch(lease, by);
  let isComplete = true;
  try {
    if (chosenSeqs) await sendChosen(lease, dispatch, chosenSeqs);
    else {
      const throughSeq = await lease.read(lastFileSeq);
      const passes: Pass[] = lease.isManual ? ['any'] : ['plain', 'suspect'];
      for (const pass of passes) {
        isComplete &&= await sendPass(lease, dispatch, {
          portId: lease.port.id,
          pass,
          now: startedAt,
          afterSeq: 0,
          throughSeq,
        });
      }
    }
  } finally {
    await dispatch.end();
  }

  const { tally } = dispatch;
  // The server may allow one login for each account. Then this run counts for nothing, and waits for the receive's end.
  if (lease.receiver && tally.connectionFault && mayBeConnectionLimit(tally.connectionFault)) {
    tally.connectionFault = null;
    lease.receiver.allowedSends = 'none';
    lease.stop();
  }
  const { went, failures, connectionFault, unusable } = tally;
  return {
    direction: 'send',
    startedAt,
    tally,
    verdict: sendVerdict(tally),
    succeeded: went,
    failed: failures.length + unusable.length,
    portFault: connectionFault,
    cause: connectionFault ?? failures[0]?.cause ?? unusable[0] ?? null,
    stoppedEarly: !isComplete || connectionFault !== null,
  };
}

async function sendChosen(lease: PortLease, dispatch: Dispatch, seqs: number[]): Promise<void> {
  for (const file of await lease.read((db) => chosenFiles(db, seqs))) {
    await dispatch.untilRoom();
    if (dispatch.isOver) return;
    await dispatch.offer(file);
  }
}

/** False if it stopped early. */
async function sendPass(lease: PortLease, dispatch: Dispatch, remainder: Remainder): Promise<boolean> {
  const triedAhead = new Set<number>();
  for (let page: DueFile[] | null = null; !page || page.length === duePageSize; ) {
    page = await lease.read((db) => duePage(db, remainder));
    for (const [index, file] of page.entries()) {
      await dispatch.untilRoom();
      const isWorthGoingOn =
        dispatch.tally.failuresInARow < mostFailuresInARow ||
        (await tryOtherFiles(lease, dispatch, remainder, triedAhead));
      if (dispatch.isOver || !isWorthGoingOn) return false;
      remainder.afterSeq = file.seq;
      if (!triedAhead.has(file.seq)) await dispatch.offer(file);
      dispatch.expect(page, index + 1);
      // Under strict order, once one file has to wait, so do all that follow.
      if (dispatch.tally.waitCause && lease.port.options.automation.order === 'strict') return true;
    }
  }
  return true;
}

/** After many failures in a row, tries a few other files, so that a bad batch cannot hide good ones. True if one goes. */
async function tryOtherFiles(
  lease: PortLease,
  dispatch: Dispatch,
  remainder: Remainder,
  triedAhead: Set<number>,
): Promise<boolean> {
  await dispatch.drain();
  const hasOneGone = (): boolean => dispatch.tally.failuresInARow < mostFailuresInARow;
  if (hasOneGone()) return true;
  const failedAhead = dispatch.tally.failures.map(({ file }) => file.seq).filter((seq) => seq > remainder.afterSeq);
  for (const file of await lease.read((db) => leastTried(db, remainder, failedAhead, mostOtherFiles))) {
    triedAhead.add(file.seq);
    await dispatch.offer(file);
    await dispatch.drain();
    if (hasOneGone()) return true;
  }
  return false;
}
