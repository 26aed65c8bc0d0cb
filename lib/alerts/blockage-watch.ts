import { announced, type BlockedFile, filesBlockedSince, firstBlockedAt, setBlockedSince } from '@/db/queue/blockages';
import { raiseAlert } from '@/db/records/append';
import { type Routine, type RoutineOptions, startRoutine } from '@/db/routine';
import type { Tx } from '@/db/store/connection';
import type { Cause } from '@/lib/model/cause';

const alertAfterMs = 3_600_000;
const filesAtOnce = 1000;
const mostNames = 10;

/** Null for a file that only waits out an outage, or behind one that has an alert of its own. */
function blockageOf({ cause, blocker }: BlockedFile): Cause | null {
  if (!blocker) return cause?.code === 'name-taken' ? cause : null;
  const isStuck = blocker.status === 'error' || (blocker.isSuspect && blocker.blockedSince === null);
  return isStuck ? { code: 'behind' } : null;
}

async function announceBlockages(tx: Tx): Promise<void> {
  const groups = new Map<string, { portId: string; cause: Cause | null; files: BlockedFile[] }>();
  for (const file of await filesBlockedSince(tx, tx.now - alertAfterMs, filesAtOnce)) {
    const cause = blockageOf(file);
    const key = `${file.portId} ${cause?.code}`;
    const group = groups.get(key) ?? { portId: file.portId, cause, files: [] };
    groups.set(key, group);
    group.files.push(file);
  }
  for (const { portId, cause, files } of groups.values()) {
    const seqs = files.map(({ seq }) => seq);
    await setBlockedSince(tx, seqs, cause ? announced : null);
    const names = files.slice(0, mostNames).map(({ name }) => name);
    if (cause) await raiseAlert(tx, portId, { event: 'files.blocked', count: files.length, names, cause });
  }
}

/** Raises `files.blocked`. No change need wake it: a blockage that begins now is not due for an hour. */
export function startBlockageWatch(options: RoutineOptions): Routine {
  const { store } = options;

  async function pass(signal: AbortSignal): Promise<number> {
    for (;;) {
      const now = store.clock.now();
      const dueAt = ((await firstBlockedAt(store.read)) ?? now) + alertAfterMs;
      if (dueAt > now || signal.aborted) return dueAt;
      await store.write(announceBlockages);
    }
  }

  return startRoutine(options, { pass, wakesOn: () => false });
}
