import { and, eq, gt, isNotNull, sql } from 'drizzle-orm';
import { directions } from '@/lib/model/port';
import { unsentOn } from '../queue/timing';
import type { Tx } from '../store/connection';
import { loadPorts } from './load';
import { updateState } from './state';

/** After the clock was set back, moves every wait of these ports with it, so that none gets longer. Holds keep their times. */
export async function shiftWaits(tx: Tx, portIds: string[], byMs: number): Promise<void> {
  const { files, sourceFiles, standings } = tx.t;
  const shifted = (time: number | null): number | null => time && time + byMs;
  for (const { id, state, standings: byInstance } of await loadPorts(tx, portIds)) {
    const { progress } = state;
    for (const direction of directions) progress[direction].retryAt = shifted(progress[direction].retryAt);
    if (progress.nextReceive) progress.nextReceive.at += byMs;
    await updateState(tx, id, { progress, sendDueAt: shifted(state.sendDueAt) });

    for (const column of state.unsent > 0 ? (['dueAt', 'retryAt'] as const) : []) {
      await tx.q
        .update(files)
        .set({ [column]: sql`${files[column]} + ${byMs}` })
        .where(and(unsentOn(tx.t, id), gt(files[column], 0)));
    }
    for (const column of ['retryAt', 'unsureUntil'] as const) {
      await tx.q
        .update(sourceFiles)
        .set({ [column]: sql`${sourceFiles[column]} + ${byMs}` })
        .where(and(eq(sourceFiles.portId, id), isNotNull(sourceFiles[column])));
    }
    for (const [instance, standing] of byInstance) {
      if (!standing.backoff) continue;
      standing.backoff.resumeAt = shifted(standing.backoff.resumeAt);
      standing.backoff.earlyRun.lastAt += byMs;
      await tx.q
        .update(standings)
        .set({ standing })
        .where(and(eq(standings.portId, id), eq(standings.instance, instance)));
    }
    tx.touch('ports', id);
  }
}
