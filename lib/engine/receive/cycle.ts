import type { Verdict } from '@/lib/backoff/verdict';
import { despiteShortage } from '@/lib/disk/despite-shortage';
import { openSteps } from '@/lib/intake/steps';
import type { Agent } from '@/lib/model/actor';
import type { Cause } from '@/lib/model/cause';
import { CycleConnection } from '../connections/cycle-connection';
import type { PortLease } from '../runs/port-lease';
import type { Report } from '../runs/report';
import { Collector } from './collector';
import { recordLeftOut } from './left-out';
import { type Survey, surveySource } from './survey';

const longestManualWaitMs = 30_000;

/** What to do with a source that has answered. Its answer is laid over the report of an empty, successful cycle. */
export type SourceWork = (
  survey: Survey,
  connection: CycleConnection<'receive'>,
) => Promise<Partial<Report & { direction: 'receive' }>>;

/** Connects and lists. A source that cannot be reached or listed is a failed cycle. */
export async function visitSource(
  lease: PortLease,
  work: SourceWork,
  connection = new CycleConnection(lease, 'receive'),
): Promise<Report> {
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

async function surveyOn(lease: PortLease, connection: CycleConnection<'receive'>): Promise<Survey | Cause | null> {
  async function survey(): Promise<Survey | Cause | null> {
    const session = await connection.session();
    return session ? surveySource(lease, session) : connection.connectionFault;
  }
  return despiteShortage(survey, () => !lease.isStopping).catch((error) =>
    lease.isStopping ? null : connection.causeOf(error),
  );
}

/** A manual run waits a little and looks again, where automation would come back. Null if that brings nothing. */
async function surveyAgain(
  lease: PortLease,
  connection: CycleConnection<'receive'>,
  waitMs: number,
): Promise<Survey | null> {
  if (!lease.isManual || waitMs > longestManualWaitMs) return null;
  if (waitMs > 0) {
    await new Promise<void>((resolve) => {
      // A timer can fire a moment before the clock agrees.
      lease.context.store.clock.after(waitMs + 20, resolve);
      lease.stopping.addEventListener('abort', () => resolve());
    });
  }
  const second = await surveyOn(lease, connection);
  return second && 'wanted' in second ? second : null;
}

function lastSettlesAt(unsettled: Survey['unsettled']): number | null {
  return unsettled.reduce<number | null>((latest, { settlesAt }) => Math.max(latest ?? 0, settlesAt), null);
}

export async function runReceiveCycle(lease: PortLease, by: Agent): Promise<Report> {
  const { store, storeRetry } = lease.context;
  if ((await storeRetry.run(() => store.disk.space())).isLow) return { ...emptyReport(lease), isDiskFull: true };

  const connection = new CycleConnection(lease, 'receive');
  const steps = await connection.unlessPortFault(storeRetry.run(() => openSteps(store, lease.port, 'receive')));
  const collect: SourceWork = async (first) => {
    // A file that looks old by its date is watched there and then, or an operator's first click would fetch nothing.
    const now = store.clock.now();
    const oldSettleAt = lastSettlesAt(
      first.unsettled.filter(({ source }) => Math.abs(now - (source.modifiedAt ?? 0)) >= first.settleMs),
    );
    const survey = (oldSettleAt !== null && (await surveyAgain(lease, connection, oldSettleAt - now))) || first;
    const collector = new Collector(lease, connection, survey, steps, by);
    let notReached = await collector.takeAll(survey.wanted);
    const again = collector.doubted.size > 0 && (await surveyAgain(lease, connection, survey.settleMs));
    if (again)
      notReached += await collector.takeAll(again.wanted.filter(({ source }) => collector.doubted.has(source.key)));
    await recordLeftOut(lease, (again || survey).leftOut);

    const { received, failures, retryAt, isDiskFull } = collector;
    const cause = connection.connectionFault ?? failures[0] ?? null;
    return {
      verdict: isDiskFull && received === 0 ? null : { result: cause ? 'partial' : 'success' },
      succeeded: received,
      failed: failures.length + notReached,
      portFault: connection.connectionFault,
      cause,
      stoppedEarly: notReached > 0 || connection.connectionFault !== null,
      settlesAt: lastSettlesAt(survey.unsettled),
      retryAt,
      isDiskFull,
    };
  };
  return visitSource(lease, collect, connection);
}
