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
import { sendVerdict } from '@/lib/backoff/verdict';
import type { Agent } from '@/lib/model/actor';
import type { Report } from '../report';
import type { Turn } from '../turn';
import { Dispatch } from './dispatch';

const mostFailuresInARow = 10;
const mostSoundings = 10;

/** Sends the files that are due, or for a manual run the chosen ones or else all: oldest first, suspect files last. */
export async function runSendCycle(turn: Turn, by: Agent, chosenSeqs: number[] | null = null): Promise<Report> {
  const startedAt = turn.workshop.store.clock.now();
  const dispatch = new Dispatch(turn, by);
  let isComplete = true;
  try {
    if (chosenSeqs) await sendChosen(turn, dispatch, chosenSeqs);
    else {
      const throughSeq = await turn.read(lastFileSeq);
      const passes: Pass[] = turn.isManual ? ['any'] : ['plain', 'suspect'];
      for (const pass of passes) {
        isComplete &&= await sendPass(turn, dispatch, {
          portId: turn.port.id,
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

  const { tally, missing, hasLeftOneBehind } = dispatch;
  const { went, failures, connectionFault } = tally;
  return {
    direction: 'send',
    startedAt,
    tally,
    hasLeftOneBehind,
    verdict: sendVerdict(tally),
    succeeded: went,
    failed: failures.length + missing,
    portFault: connectionFault,
    cause: connectionFault ?? failures[0]?.cause ?? (missing > 0 ? { code: 'content-missing' } : null),
    stoppedEarly: !isComplete || connectionFault !== null,
  };
}

async function sendChosen(turn: Turn, dispatch: Dispatch, seqs: number[]): Promise<void> {
  for (const file of await turn.read((db) => chosenFiles(db, seqs))) {
    await dispatch.untilRoom();
    if (dispatch.isOver) return;
    await dispatch.offer(file);
  }
}

/** False if it stopped early. */
async function sendPass(turn: Turn, dispatch: Dispatch, remainder: Remainder): Promise<boolean> {
  const sounded = new Set<number>();
  for (let page: DueFile[] | null = null; !page || page.length === duePageSize; ) {
    page = await turn.read((db) => duePage(db, remainder));
    for (const file of page) {
      await dispatch.untilRoom();
      const isWorthGoingOn =
        dispatch.failuresInARow < mostFailuresInARow || (await sound(turn, dispatch, remainder, sounded));
      if (dispatch.isOver || !isWorthGoingOn) return false;
      remainder.afterSeq = file.seq;
      if (!sounded.has(file.seq)) await dispatch.offer(file);
    }
  }
  return true;
}

/** After many failures in a row, tries a few other files, so that a bad batch cannot hide good ones. True if one goes. */
async function sound(turn: Turn, dispatch: Dispatch, remainder: Remainder, sounded: Set<number>): Promise<boolean> {
  await dispatch.land();
  const hasOneGone = (): boolean => dispatch.failuresInARow < mostFailuresInARow;
  if (hasOneGone()) return true;
  const failedAhead = dispatch.tally.failures.map(({ file }) => file.seq).filter((seq) => seq > remainder.afterSeq);
  for (const file of await turn.read((db) => leastTried(db, remainder, failedAhead, mostSoundings))) {
    sounded.add(file.seq);
    await dispatch.offer(file);
    await dispatch.land();
    if (hasOneGone()) return true;
  }
  return false;
}
