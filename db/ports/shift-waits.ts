import { and, eq, gt, isNotNull, sql } from 'drizzle-orm';
import { replanDeadlines } from '../deadlines/record';
import { deleteResultsAfter } from '../deadlines/results';
import { unsentOn } from '../queue/timing';
import type { Tx } from '../store/connection';
import { loadPorts } from './load';
import { applyEvent } from './standings';
import { updateState } from './state';

/** After a smaller step back, a due time that comes round again keeps its result, and does not alert twice. */
const wrongDateMs = 86_400_000;

/** After the clock was set back, moves every wait of these ports with it, so that none gets longer. Holds keep their times. */
export async function shiftWaits(tx: Tx, portIds: string[], byMs: number): Promise<void> {
  const { files, sourceFiles } = tx.t;
  for (const port of await loadPorts(tx, portIds)) {
    const { id, state } = port;
    await applyEvent(tx, port, { kind: 'clock-set-back', byMs });
    if (byMs < -wrongDateMs && port.options.deadlines.length > 0) {
      await deleteResultsAfter(tx, port.seq, tx.now);
      await replanDeadlines(tx, id, port.options.deadlines);
    }
    if (state.sendDueAt) await updateState(tx, id, { sendDueAt: state.sendDueAt + byMs });

    for (const column of state.unsent > 0 ? (['dueAt', 'retryAt', 'blockedSince'] as const) : []) {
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
  }
}
