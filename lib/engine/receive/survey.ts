import { type KnownSource, knownSources, unfinishedSources } from '@/db/queue/sources';
import type { LeftOut } from '@/lib/model/left-out';
import type { Source, SourceFile } from '@/lib/transports/transport';
import type { PortLease } from '../runs/port-lease';
import { LeftOutTally } from './left-out';
import { pathOf } from './source-path';
import { refuseOwnFiles } from './take-back';

export type Wanted = {
  source: SourceFile;
  /** What we know of this same version. */
  known: KnownSource | undefined;
  /** Until when a write could still leave its version as it is. */
  unsureUntil: number | null;
};

export type Survey = {
  /** Oldest first, and those that have failed last. */
  wanted: Wanted[];
  unsettled: { source: SourceFile; settlesAt: number }[];
  leftOut: LeftOut;
  /** When a file that failed is due again. */
  retryAt: number | null;
  settleMs: number;
};

/** A file that is still changing after this many settle times gets a warning. */
const settleTimesBeforeWarning = 2;

function needsFetching(known: KnownSource, isManual: boolean, now: number): boolean {
  if (known.version === null || known.state === 'removing') return true;
  const dueAt = known.state === 'failing' ? known.retryAt : known.unsureUntil;
  return dueAt !== null && (isManual || dueAt <= now);
}

function inFetchOrder(a: Wanted, b: Wanted): number {
  return (
    Number(a.known?.state === 'failing') - Number(b.known?.state === 'failing') ||
    (a.source.modifiedAt ?? 0) - (b.source.modifiedAt ?? 0) ||
    // A file that an earlier cycle claimed is older than the one that has its name now.
    (a.source.name === b.source.name
      ? b.source.key.length - a.source.key.length
      : a.source.name < b.source.name
        ? -1
        : 1)
  );
}

/** Lists the source, and sorts out which files to fetch now. */
export async function surveySource(lease: PortLease, session: Source): Promise<Survey> {
  const { store, sources } = lease.context;
  const { port } = lease;
  const { settling, doubts, doneBatches } = sources.of(port.id);
  const unfinishedOf = doneBatches.begin(port, (listed) => lease.read((db) => unfinishedSources(db, port.id, listed)));
  const { settleMs } = session;
  const leftOut = new LeftOutTally();
  const candidates: Wanted[] = [];
  const stillInDoubt = new Set<string>();
  let retryAt: number | null = null;

  for await (const batch of session.list(leftOut.add)) {
    const keys = await unfinishedOf(batch);
    if (keys.length === 0) continue;
    const isUnfinished = new Set(keys);
    const knownByKey = await lease.read((db) => knownSources(db, port.id, keys));
    const now = store.clock.now();
    for (const source of batch.filter(({ key }) => isUnfinished.has(key))) {
      const last = knownByKey.get(source.key);
      const known = last?.version === source.version ? last : undefined;
      if (doubts.has(source.key)) stillInDoubt.add(source.key);
      if (last && !known && source.isTriggerOlder && !session.removal)
        leftOut.add({ name: source.key, reason: 'no-trigger' });
      else if (!known || needsFetching(known, lease.isManual, now))
        candidates.push({ source, known, unsureUntil: null });
      else if (known.state === 'skipped') leftOut.add({ name: pathOf(source), reason: 'skipped' });
      else if (known.retryAt !== null) retryAt = Math.min(known.retryAt, retryAt ?? Infinity);
    }
  }
  for (const key of doubts.keys()) if (!stillInDoubt.has(key)) doubts.delete(key);

  const now = store.clock.now();
  const watched = settling.watch(
    candidates.map(({ source }) => source),
    now,
  );
  const wanted: Wanted[] = [];
  const unsettled: Survey['unsettled'] = [];
  for (const [index, candidate] of candidates.entries()) {
    const { source, known } = candidate;
    const { unchangedMs = 0, watchedMs = 0 } = watched[index] ?? {};
    if (!known?.version && unchangedMs < settleMs) {
      unsettled.push({ source, settlesAt: now + settleMs - unchangedMs });
      const isOverdue = watchedMs >= settleTimesBeforeWarning * settleMs;
      leftOut.add({ name: pathOf(source), reason: isOverdue ? 'still-changing' : 'unsettled' });
      continue;
    }
    const unsureUntil = known ? (known.unsureUntil ?? 0) : now + source.precisionMs - unchangedMs;
    candidate.unsureUntil = unsureUntil > now ? unsureUntil : null;
    wanted.push(candidate);
  }
  await refuseOwnFiles(
    lease,
    wanted.map(({ source }) => source),
  );
  return { wanted: wanted.sort(inFetchOrder), unsettled, leftOut: leftOut.total, retryAt, settleMs };
}
