import { unreleasedRestore } from '@/db/backup/restore';
import { liveInstanceNames } from '@/db/instances';
import { oldestUnsentTimes } from '@/db/ports/find';
import { loadPorts, portNotFound, type StoredPort } from '@/db/ports/load';
import { unsentAmong } from '@/db/queue/due';
import { type Condition, conditionOf, isRunning, stateOf, streakOf } from '@/lib/backoff/condition';
import { nextDeadlineRun } from '@/lib/backoff/deadline-runs';
import { pauseSeconds } from '@/lib/backoff/ladder';
import { afterHold, nextRunShown, waitsForLogin } from '@/lib/backoff/next-run';
import { policyOf } from '@/lib/backoff/state';
import type { Words } from '@/lib/i18n/words';
import type { PortView } from '@/lib/model/contract/port-view';
import { iso, isoOrNull } from '@/lib/model/iso-time';
import type { Direction } from '@/lib/model/port';
import type { BackoffPolicy } from '@/lib/model/settings';
import type { Context } from '../context';
import { strictBlockers } from './strict-blockers';

type Status = PortView['status'];
type Reader = Pick<Context, 'store' | 'words'>;
type ViewContext = {
  words: Words;
  now: number;
  liveInstances: string[];
  globalPolicy: BackoffPolicy;
  /** No run has a time while a restored copy waits to be released. */
  awaitsRelease: boolean;
  /** The ids of those of the ports' lone failing files that are still Unsent. */
  loneFileIds: Set<string>;
  blockers: Map<string, Status['blocker']>;
};

function backoffRows(port: StoredPort, policy: BackoffPolicy, { words }: ViewContext): Status['backoff'] {
  return [...port.standings].flatMap(([instance, standing]) => {
    if (!standing.backoff) return [];
    const { failures, cause, direction, since, pauses, resumeAt } = standing.backoff;
    return {
      instance,
      failures,
      resumeAt: isoOrNull(resumeAt),
      skippedUntil: isoOrNull(resumeAt && afterHold(port.hold, resumeAt)),
      cause: words.cause(cause),
      direction,
      since: iso(since),
      pauses,
      nextPauseSeconds: pauseSeconds(policy, pauses + 1),
    };
  });
}

function conditionView(condition: Condition, words: Words): Status['condition'] {
  if (condition.kind === 'held') return { ...condition, until: iso(condition.until) };
  if (!('cause' in condition)) return condition;
  const { cause, nextRunAt } = condition;
  return { ...condition, cause: cause && words.cause(cause), nextRunAt: isoOrNull(nextRunAt) };
}

function statusOf(port: StoredPort, oldestUnsentAt: number | null, viewContext: ViewContext): Status {
  const { words, now, liveInstances } = viewContext;
  const { hold, state } = port;
  const policy = policyOf(port, viewContext.globalPolicy);
  const backoff = backoffRows(port, policy, viewContext);
  const condition = conditionOf(port, liveInstances, now);
  const { loneFile } = state.progress;
  const earlyRun = viewContext.awaitsRelease ? null : nextDeadlineRun(port, liveInstances, now);

  function directionStatus(direction: Direction): Status['send'] {
    const { lastResult, lastRunAt, lastCause, manualRun } = state.progress[direction];
    return {
      lastResult,
      lastRunAt: isoOrNull(lastRunAt),
      nextRunAt: viewContext.awaitsRelease ? null : isoOrNull(nextRunShown(port, direction, liveInstances, now)),
      lastCause: lastCause && words.cause(lastCause),
      manualRun: manualRun ? { result: manualRun.result, at: iso(manualRun.at) } : null,
      waitsForLogin: waitsForLogin(port, direction),
      isRunning: isRunning(port, direction),
      failures: streakOf([...port.standings.values()], direction),
    };
  }

  return {
    state: stateOf(port, condition),
    condition: conditionView(condition, words),
    loneFile: loneFile && viewContext.loneFileIds.has(loneFile.id) ? loneFile : null,
    blocker: viewContext.blockers.get(port.id) ?? null,
    missingSettings: port.missingSettings ?? [],
    send: directionStatus('send'),
    receive: { ...directionStatus('receive'), leftOut: state.leftOut ?? { count: 0, examples: [] } },
    backoff,
    instanceCount: liveInstances.length,
    policy,
    files: { unsent: state.unsent, success: state.success, error: state.error, received: state.received },
    oldestUnsentAt: isoOrNull(oldestUnsentAt),
    lastReceivedAt: isoOrNull(state.lastReceivedAt),
    unmetDeadlines: (state.unmetDeadlines ?? []).map(({ name, direction, state, dueAt }) => ({
      name,
      direction,
      state,
      dueAt: iso(dueAt),
    })),
    earlyRun: earlyRun && { at: iso(earlyRun.at), deadline: earlyRun.deadline.name },
    hold: hold && hold.until > now ? { from: iso(hold.from), until: iso(hold.until), reason: hold.reason } : null,
  };
}

/** In the order of the ids, without those that name no port. */
export async function portViews({ store, words }: Reader, portIds: string[]): Promise<PortView[]> {
  const ports = await loadPorts(store.read, portIds);
  const oldest = await oldestUnsentTimes(
    store.read,
    ports.filter(({ state }) => state.unsent > 0).map(({ id }) => id),
  );
  const viewContext: ViewContext = {
    words,
    now: store.clock.now(),
    liveInstances: await liveInstanceNames(store.read),
    globalPolicy: (await store.settings()).backoffPolicy,
    awaitsRelease: (await unreleasedRestore(store.read)) !== null,
    blockers: await strictBlockers(store.read, ports),
    loneFileIds: await unsentAmong(
      store.read,
      ports.flatMap(({ state }) => state.progress.loneFile?.id ?? []),
    ),
  };
  return ports.map((port) => {
    const { id, type, shown, host, canSend, canReceive, options, revision, isSample } = port;
    const { anchors } = port.state.progress;
    return {
      id,
      type,
      settings: shown.settings,
      secretsSet: shown.secretsSet,
      secretChanges: shown.secretChanges ?? {},
      publicKey: shown.publicKey,
      host,
      canSend,
      canReceive,
      ...options,
      revision,
      isSample,
      createdAt: iso(port.createdAt),
      scheduleAnchors: { send: iso(anchors.send), receive: iso(anchors.receive) },
      status: statusOf(port, oldest.get(id) ?? null, viewContext),
    };
  });
}

export async function portView(reader: Reader, portId: string): Promise<PortView> {
  const [view] = await portViews(reader, [portId]);
  if (!view) throw portNotFound(portId);
  return view;
}
