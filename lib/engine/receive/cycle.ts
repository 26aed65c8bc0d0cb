import type { Verdict } from '@/lib/backoff/verdict';
import type { Agent } from '@/lib/model/actor';
import type { Cause } from '@/lib/model/cause';
import { CycleConnection } from '../connections/cycle-connection';
import type { PortLease } from '../runs/port-lease';
import type { Report } from '../runs/report';
import { Intake } from './intake';
import { type Survey, surveySource } from './survey';

const longestManualWaitMs = 30_000;

/** What to do with a source that has answered. Its answer is laid over the report of an empty, successful cycle. */
export type SourceWork = (
  survey: Survey,
  connection: CycleConnection,
) => Promise<Partial<Report & { direction: 'receive' }>>;

/** Connects and lists. A source that cannot be reached or listed is a failed cycle. */
export async function visitSource(lease: PortLease, work: SourceWork): Promise<Report> {
  const connection = new CycleConnection(lease, 'receive');
  const report = emptyReport(lease);
  let wasFlawless = false;
  try {
    const survey = await surveyOn(lease, connection);
    if (!survey) return report;
    if ('code' in survey) {
      const verdict: Verdict = {
        result: 'failed',
        fault: { cause: survey, isConnectionFault: connection.connectionFault !== null },
      };
      return { ...report, verdict, portFault: survey, cause: survey, stoppedEarly: true };
    }
    const done = { ...report, verdict: { result: 'success' } as const, ...(await work(survey, connection)) };
    wasFlawless = !done.cause && !done.isDiskFull;
    return done;
  } finally {
    connection.end(wasFlawless);
  }
}

function emptyReport(lease: PortLease): Report & { direction: 'receive' } {
  return {
    direction: 'receive',
    startedAt: lease.context.store.clock.now(),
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

async function surveyOn(lease: PortLease, connection: CycleConnection): Promise<Survey | Cause | null> {
  const session = await connection.session();
  if (!session) return connection.connectionFault;
  return surveySource(lease, session).catch((error) => (lease.isStopping ? null : connection.causeOf(error)));
}

/**
 * A file that looks old enough, by a clock that we cannot trust, is watched there and then. Otherwise an operator's
 * first click would fetch nothing.
 */
async function afterWatching(lease: PortLease, connection: CycleConnection, survey: Survey): Promise<Survey> {
  const { clock } = lease.context.store;
  const doubtful = survey.unsettled.filter(
    ({ source }) => Math.abs(clock.now() - (source.modifiedAt ?? 0)) >= survey.settleMs,
  );
  const waitMs = doubtful.reduce((latest, { settlesAt }) => Math.max(latest, settlesAt), 0) - clock.now();
  if (waitMs <= 0 || waitMs > longestManualWaitMs) return survey;
  await new Promise<void>((resolve) => {
    // A timer can fire a moment before the clock agrees.
    clock.after(waitMs + 20, resolve);
    lease.stopping.addEventListener('abort', () => resolve());
  });
  const second = await surveyOn(lease, connection);
  return second && 'wanted' in second ? second : survey;
}

export async function runReceiveCycle(lease: PortLease, by: Agent): Promise<Report> {
  const { store, storeRetry } = lease.context;
  if ((await storeRetry.run(() => store.disk.space())).isLow) return { ...emptyReport(lease), isDiskFull: true };

  return visitSource(lease, async (first, connection) => {
    const survey = lease.isManual ? await afterWatching(lease, connection, first) : first;
    const intake = new Intake(lease, connection, survey, by);
    const notReached = await intake.takeAll();
    const { received, failures, retryAt, isDiskFull, hasChangedFiles } = intake;
    const cause = connection.connectionFault ?? failures[0] ?? null;
    const isWaiting = survey.unsettled.length > 0 || hasChangedFiles;
    const changedSettleAt = hasChangedFiles ? store.clock.now() + survey.settleMs : 0;
    return {
      verdict: isDiskFull && received === 0 ? null : { result: cause ? 'partial' : 'success' },
      succeeded: received,
      failed: failures.length + notReached,
      portFault: connection.connectionFault,
      cause,
      stoppedEarly: notReached > 0 || connection.connectionFault !== null,
      settlesAt: isWaiting
        ? survey.unsettled.reduce((latest, { settlesAt }) => Math.max(latest, settlesAt), changedSettleAt)
        : null,
      retryAt,
      isDiskFull,
    };
  });
}
