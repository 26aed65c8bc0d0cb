import { requirePort } from '@/db/ports/load';
import { updateState } from '@/db/ports/state';
import type { Direction } from '@/lib/model/port';
import type { PortLease } from '../runs/port-lease';

/** Records what a local folder is on, where a save could not: its share came later, or the data is older. */
export async function recordMountPoint(lease: PortLease, direction: Direction, mountPoint?: string): Promise<void> {
  const { id, revision, state } = lease.port;
  if (!mountPoint || mountPoint === (state.mounts?.[direction] ?? '/')) return;
  await lease.write(async (tx) => {
    const current = await requirePort(tx, id);
    if (current.revision === revision)
      await updateState(tx, id, { mounts: { ...current.state.mounts, [direction]: mountPoint } });
  });
}
