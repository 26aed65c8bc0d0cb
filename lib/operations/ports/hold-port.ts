import { recordHold } from '@/db/incidents/holds';
import { allPortIds, loadPorts, portNotFound, requirePort, type StoredPort } from '@/db/ports/load';
import { setHold } from '@/db/ports/save';
import { appendAudit } from '@/db/records/append';
import type { Tx } from '@/db/store/connection';
import type { ParsedInputOf } from '@/lib/model/contract';
import type { Context, Handler } from '../context';
import { invalidInput } from '../validation';
import { portView } from './port-view';

/** Answers whether it changed the port. */
type HoldChange = (tx: Tx, port: StoredPort) => Promise<boolean>;

const slicePorts = 100;

export function holding(
  { store, by }: Context,
  { reason, ...times }: Omit<ParsedInputOf<'holdPort'>, 'id'>,
): HoldChange {
  const now = store.clock.now();
  const from = times.from ? Date.parse(times.from) : now;
  const until = Date.parse(times.until);
  if (until <= now) throw invalidInput({ until: { code: 'hold-past' } });
  if (until <= from) throw invalidInput({ until: { code: 'hold-order' } });
  return async (tx, { id, seq }) => {
    await setHold(tx, id, { from, until, reason });
    await recordHold(tx, seq, { from, until, reason });
    await appendAudit(tx, by, 'hold-set', id, { endAt: until, reason });
    return true;
  };
}

function lifting({ by }: Context): HoldChange {
  return async (tx, { id, seq, hold }) => {
    if (!hold || hold.until <= tx.now) return false;
    await setHold(tx, id, null);
    await recordHold(tx, seq, null);
    await appendAudit(tx, by, 'hold-lifted', id);
    return true;
  };
}

/** An id that names no port is refused before any port is changed. */
async function changeEach({ store }: Context, portIds: string[], change: HoldChange): Promise<{ count: number }> {
  const known = new Set(await allPortIds(store.read));
  const unknown = portIds.find((id) => !known.has(id));
  if (unknown) throw portNotFound(unknown);
  let count = 0;
  for (const rest = [...new Set(portIds)]; rest.length > 0; ) {
    const slice = rest.splice(0, slicePorts);
    count += await store.write(async (tx) => {
      let changed = 0;
      for (const port of await loadPorts(tx, slice)) changed += Number(await change(tx, port));
      return changed;
    });
  }
  return { count };
}

async function changeOne(context: Context, id: string, change: HoldChange): ReturnType<typeof portView> {
  await context.store.write(async (tx) => change(tx, await requirePort(tx, id)));
  return portView(context, id);
}

export const holdPort: Handler<'holdPort'> = async (context, { id, ...hold }) =>
  changeOne(context, id, holding(context, hold));
export const liftHold: Handler<'liftHold'> = (context, { id }) => changeOne(context, id, lifting(context));
export const holdPorts: Handler<'holdPorts'> = async (context, { ids, ...hold }) =>
  changeEach(context, ids, holding(context, hold));
export const liftHolds: Handler<'liftHolds'> = (context, { ids }) => changeEach(context, ids, lifting(context));
