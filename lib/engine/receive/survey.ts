import { endpointOf } from '@/db/ports/load';
import { type KnownSource, knownSources } from '@/db/queue/sources';
import { transportFor } from '@/lib/transports';
import type { Session, SourceFile } from '@/lib/transports/transport';
import type { PortLease } from '../runs/port-lease';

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
  /** When a file that failed is due again. */
  retryAt: number | null;
  removeAfterwards: boolean;
  settleMs: number;
};

/** A source that is one URL is one file, whatever it calls itself each time. */
export function keyOf({ name, version }: SourceFile): string {
  return version === null ? '' : name;
}

function needsFetching(known: KnownSource, isManual: boolean, now: number): boolean {
  if (known.version === null || known.state === 'removing') return true;
  const dueAt = known.state === 'failing' ? known.retryAt : known.unsureUntil;
  return dueAt !== null && (isManual || dueAt <= now);
}

function inFetchOrder(a: Wanted, b: Wanted): number {
  return (
    Number(a.known?.state === 'failing') - Number(b.known?.state === 'failing') ||
    (a.source.modifiedAt ?? 0) - (b.source.modifiedAt ?? 0) ||
    (a.source.name < b.source.name ? -1 : 1)
  );
}

/** Lists the source, and sorts out which files to fetch now. */
export async function surveySource(lease: PortLease, session: Session): Promise<Survey> {
  const { store, settling } = lease.context;
  const { port } = lease;
  const { type, settings } = endpointOf(store.vault, port);
  const { settleSeconds, afterReceive } =
    'settleSeconds' in settings ? settings : { settleSeconds: 0, afterReceive: 'keep' };
  const survey: Survey = {
    wanted: [],
    unsettled: [],
    retryAt: null,
    removeAfterwards: afterReceive === 'delete',
    settleMs: settleSeconds * 1000,
  };

  const candidates: Wanted[] = [];
  for await (const batch of session.list()) {
    const knownByName = await lease.read((db) => knownSources(db, port.id, batch.map(keyOf)));
    const now = store.clock.now();
    for (const source of batch) {
      const last = knownByName.get(keyOf(source));
      const known = last?.version === source.version ? last : undefined;
      if (!known || needsFetching(known, lease.isManual, now)) candidates.push({ source, known, unsureUntil: null });
      else if (known.retryAt !== null) survey.retryAt = Math.min(known.retryAt, survey.retryAt ?? Infinity);
    }
  }

  const now = store.clock.now();
  const { clockSlackMs } = await transportFor(type);
  const durations = settling.unchangedMs(
    port.id,
    candidates.map(({ source }) => source),
    clockSlackMs,
    now,
  );
  for (const [index, candidate] of candidates.entries()) {
    const { source, known } = candidate;
    const unchangedMs = durations[index] ?? 0;
    if (!known && unchangedMs < survey.settleMs) {
      survey.unsettled.push({ source, settlesAt: now + survey.settleMs - unchangedMs });
      continue;
    }
    const unsureUntil = known ? (known.unsureUntil ?? 0) : now + source.precisionMs - unchangedMs;
    candidate.unsureUntil = unsureUntil > now ? unsureUntil : null;
    survey.wanted.push(candidate);
  }
  survey.wanted.sort(inFetchOrder);
  return survey;
}
