import { eq } from 'drizzle-orm';
import type { Row } from '../schema/tables';
import { param, params, prepared, type Tx } from '../store/connection';

/** The counters are left out: they change only through `countMovement`. */
export type StateChange = Partial<Omit<Row<'portStates'>, 'portId' | 'unsent' | 'success' | 'error' | 'received'>>;

const updateOf = (columns: string[]) =>
  prepared(({ q, t }) =>
    q
      .update(t.portStates)
      .set(params(...columns))
      .where(eq(t.portStates.portId, param('portId'))),
  );

const updates = new Map<string, ReturnType<typeof updateOf>>();

export async function updateState(tx: Tx, portId: string, change: StateChange): Promise<void> {
  const columns = Object.keys(change);
  const update = updates.get(columns.join()) ?? updateOf(columns);
  updates.set(columns.join(), update);
  await update(tx).execute({ portId, ...change });
}
