import { and, eq, lt, sql } from 'drizzle-orm';
import type { Agent } from '@/lib/model/actor';
import type { Cause } from '@/lib/model/cause';
import { countMovement } from '../ports/counters';
import { appendLog, raiseAlert } from '../records/append';
import type { Row } from '../schema/tables';
import { bulkUpdate } from '../store/bulk';
import { param, params, prepared, type Tx } from '../store/connection';
import type { DueFile } from './due';
import { unsentOn } from './timing';

const updateDelivered = bulkUpdate('files', [
  'seq',
  'status',
  'retryAt',
  'cause',
  'deliveredAt',
  'sentBy',
  'location',
  'reply',
  'unchecked',
  'mayHaveLanded',
]);

/** One statement for each set of columns, since these run once for each file. */
function updaterOf<Column extends keyof Row<'files'>>(columns: readonly Column[]) {
  const update = prepared(({ q, t: { files } }) =>
    q
      .update(files)
      .set(params(...columns))
      .where(eq(files.seq, param('seq'))),
  );
  return async (tx: Tx, change: Pick<Row<'files'>, 'seq' | Column>): Promise<void> => {
    await update(tx).execute(change);
  };
}

export const markTried = updaterOf(['cause', 'failedTries', 'refusals', 'largestSentSince', 'blockedSince']);
export const markMayHaveLanded = updaterOf(['mayHaveLanded']);
export const markNameTaken = updaterOf(['cause', 'retryAt', 'blockedSince']);
export const markWaiting = updaterOf(['isSuspect', 'attempts', 'retryAt']);
export const markSentSince = updaterOf(['largestSentSince']);

const updateSentSince = prepared(({ q, t }) =>
  q
    .update(t.files)
    .set(params('largestSentSince'))
    .where(
      and(
        unsentOn(t, param('portId')),
        sql`${t.files.failedTries} > 0`,
        lt(t.files.largestSentSince, param('largestSentSince')),
      ),
    ),
);

const updateToError = prepared(({ q, t: { files } }) =>
  q
    .update(files)
    .set({ status: 'error', retryAt: null, ...params('cause') })
    .where(and(eq(files.seq, param('seq')), sql`${files.status} = 'unsent'`))
    .returning({ id: files.id, name: files.name }),
);

const selectEarlierOfName = prepared(({ q, t }) =>
  q
    .select({ seq: t.files.seq })
    .from(t.files)
    .where(and(unsentOn(t, param('portId')), eq(t.files.name, param('name')), lt(t.files.seq, param('seq')))),
);

type Landing = {
  location: string;
  reply?: string;
  wasThere?: boolean;
  wasRepeated?: boolean;
  unchecked?: Row<'files'>['unchecked'];
};

/** The caller counts the movement. */
export async function markDelivered(
  tx: Tx,
  sentBy: Agent,
  landings: [Pick<DueFile, 'seq' | 'mayHaveLanded'>, Landing][],
): Promise<void> {
  const rows = landings.map(([file, { location, reply = null, unchecked = null, wasThere, wasRepeated = false }]) => ({
    seq: file.seq,
    status: 'success' as const,
    retryAt: null,
    cause: null,
    deliveredAt: tx.now,
    sentBy,
    location,
    reply,
    unchecked,
    mayHaveLanded: wasRepeated || (file.mayHaveLanded && !wasThere),
  }));
  await updateDelivered(tx, rows);
}

/** Tells the files that have failed before that one of this size has gone since. */
export async function noteDelivery(tx: Tx, portId: string, largestSentSince: number): Promise<void> {
  await updateSentSince(tx).execute({ portId, largestSentSince });
}

export type FileError = { id: string; name: string; cause: Cause };

/** A log line for each file, and one alert for all. */
export async function announceErrors(tx: Tx, portId: string, errors: FileError[]): Promise<void> {
  const [first] = errors;
  if (!first) return;
  for (const { id, name, cause } of errors)
    await appendLog(tx, portId, { code: 'file-error', fileId: id, name, cause });
  const names = errors.slice(0, 10).map(({ name }) => name);
  await raiseAlert(tx, portId, { event: 'files.error', count: errors.length, names, cause: first.cause });
}

/** An operator's doing, so it raises no alert. The file keeps the cause of its last failure. */
export async function markSetAside(tx: Tx, { seq, portId, cause }: Row<'files'>): Promise<void> {
  await updateToError(tx).execute({
    seq,
    cause: cause && cause.code !== 'receipt-awaited' ? cause : { code: 'set-aside' },
  });
  await countMovement(tx, portId, { unsent: -1, error: 1 });
}

/** They keep their bytes, and hold up nothing but their markers. */
export async function endAsError(tx: Tx, portId: string, endings: { seq: number; cause: Cause }[]): Promise<void> {
  const errors: FileError[] = [];
  for (const ending of endings) {
    for (const file of await updateToError(tx).execute(ending)) errors.push({ ...file, cause: ending.cause });
  }
  if (errors.length > 0) await countMovement(tx, portId, { unsent: -errors.length, error: errors.length });
  await announceErrors(tx, portId, errors);
}

/** Once a file may have landed, earlier ones of its name must not go, or an old version would land on a newer one. */
export async function endOvertaken(
  tx: Tx,
  portId: string,
  { name, seq }: Pick<DueFile, 'name' | 'seq'>,
): Promise<void> {
  const overtaken = await selectEarlierOfName(tx).execute({ portId, name, seq });
  await endAsError(
    tx,
    portId,
    overtaken.map((file) => ({ ...file, cause: { code: 'overtaken' } })),
  );
}
