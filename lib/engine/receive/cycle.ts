import type { Verdict } from '@/lib/backoff/verdict';
import type { Agent } from '@/lib/model/actor';
import type { Cause } from '@/lib/model/cause';
import { Line } from '../line';
import type { Report } from '../report';
import type { Turn } from '../turn';
import { Intake } from './intake';
import { type Survey, surveySource } from './survey';

const longestManualWaitMs = 30_000;

/** What to do with a source that has answered. Its answer is laid over the report of an empty, successful cycle. */
export type SourceWork = (survey: Survey, line: Line) => Promise<Partial<Report & { direction: 'receive' }>>;

/** Connects and lists. A source that cannot be reached or listed is a failed cycle. */
export async function visitSource(turn: Turn, work: SourceWork): Promise<Report> {
  const line = new Line(turn, 'receive');
  const report = emptyReport(turn);
  let wasFlawless = false;
  try {
    const survey = await surveyOn(turn, line);
    if (!survey) return report;
    if ('code' in survey) {
      const verdict: Verdict = {
        result: 'failed',
        fault: { cause: survey, isConnectionFault: line.connectionFault !== null },
      };
      return { ...report, verdict, portFault: survey, cause: survey, stoppedEarly: true };
    }
    const done = { ...report, verdict: { result: 'success' } as const, ...(await work(survey, line)) };
    wasFlawless = !done.cause && !done.isDiskFull;
    return done;
  } finally {
    line.end(wasFlawless);
  }
}

function emptyReport(turn: Turn): Report & { direction: 'receive' } {
  return {
    direction: 'receive',
    startedAt: turn.workshop.store.clock.now(),
    verdict: null,
    succeeded: 0,
    failed: 0,
    portFault: null,
    cause: null,
    stoppedEarly: false,
    settlesAt: null,
    retryAt: null,
    isDiskFull: false,
  };
}

async function surveyOn(turn: Turn, line: Line): Promise<Survey | Cause | null> {
  const session = await line.session();
  if (!session) return line.connectionFault;
  return surveySource(turn, session).catch((error) => (turn.isStopping ? null : line.causeOf(error)));
}

/**
 * A file that looks old enough, by a clock that we cannot trust, is watched there and then. Otherwise an operator's
 * first click would fetch nothing.
 */
async function afterWatching(turn: Turn, line: Line, survey: Survey): Promise<Survey> {
  const { clock } = turn.workshop.store;
  const doubtful = survey.unsettled.filter(
    ({ source }) => Math.abs(clock.now() - (source.modifiedAt ?? 0)) >= survey.settleMs,
  );
  const waitMs = doubtful.reduce((latest, { settlesAt }) => Math.max(latest, settlesAt), 0) - clock.now();
  if (waitMs <= 0 || waitMs > longestManualWaitMs) return survey;
  await new Promise<void>((resolve) => {
    // A timer can fire a moment before the clock agrees.
    clock.after(waitMs + 20, resolve);
    turn.stopping.addEventListener('abort', () => resolve());
  });
  const second = await surveyOn(turn, line);
  return second && 'wanted' in second ? second : survey;
}

export async function runReceiveCycle(turn: Turn, by: Agent): Promise<Report> {
  const { store, patience } = turn.workshop;
  if ((await patience.with(() => store.disk.space())).isLow) return { ...emptyReport(turn), isDiskFull: true };

  return visitSource(turn, async (first, line) => {
    const survey = turn.isManual ? await afterWatching(turn, line, first) : first;
    const intake = new Intake(turn, line, survey, by);
    const notReached = await intake.takeAll();
    const { received, failures, retryAt, isDiskFull, hasChangedFiles } = intake;
    const cause = line.connectionFault ?? failures[0] ?? null;
    const isWaiting = survey.unsettled.length > 0 || hasChangedFiles;
    const changedSettleAt = hasChangedFiles ? store.clock.now() + survey.settleMs : 0;
    return {
      verdict: isDiskFull && received === 0 ? null : { result: cause ? 'partial' : 'success' },
      succeeded: received,
      failed: failures.length + notReached,
      portFault: line.connectionFault,
      cause,
      stoppedEarly: notReached > 0 || line.connectionFault !== null,
      settlesAt: isWaiting
        ? survey.unsettled.reduce((latest, { settlesAt }) => Math.max(latest, settlesAt), changedSettleAt)
        : null,
      retryAt,
      isDiskFull,
    };
  });
}
