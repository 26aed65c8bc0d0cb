import { recordHold } from '@/db/incidents/holds';
import { requirePort } from '@/db/ports/load';
import { setHold } from '@/db/ports/save';
import { appendAudit } from '@/db/records/append';
import type { Handler } from '../context';
import { invalidInput } from '../validation';
import { portView } from './port-view';

export const holdPort: Handler<'holdPort'> = async (context, { id, reason, ...times }) => {
  const { store, by } = context;
  const now = store.clock.now();
  const from = times.from ? Date.parse(times.from) : now;
  const until = Date.parse(times.until);
  if (until <= now) throw invalidInput({ until: { code: 'hold-past' } });
  if (until <= from) throw invalidInput({ until: { code: 'hold-order' } });
  await store.write(async (tx) => {
    const { seq } = await requirePort(tx, id);
    await recordHold(tx, seq, { from, until, reason });
    await setHold(tx, id, { from, until, reason });
    await appendAudit(tx, by, 'hold-set', id, { endAt: until, reason });
  });
  return portView(context, id);
};

export const liftHold: Handler<'liftHold'> = async (context, { id }) => {
  await context.store.write(async (tx) => {
    const { hold, seq } = await requirePort(tx, id);
    if (!hold || hold.until <= tx.now) return;
    await recordHold(tx, seq, null);
    await setHold(tx, id, null);
    await appendAudit(tx, context.by, 'hold-lifted', id);
  });
  return portView(context, id);
};
