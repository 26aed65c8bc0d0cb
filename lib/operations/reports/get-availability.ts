import { requirePort } from '@/db/ports/load';
import { lastWorkedAt } from '@/db/records/cycles';
import { outagesOf } from '@/db/reports/outages';
import { dayMs } from '@/db/retention/expiries';
import { availabilityDays } from '@/lib/model/contract/reports';
import { iso, isoOrNull } from '@/lib/model/iso-time';
import { availabilityOf, lengthOf, type Span } from '@/lib/model/spans';
import type { Handler } from '../context';
import { coveredPeriod } from './covered-period';

const spanView = ({ from, until }: Span): Record<keyof Span, string> => ({ from: iso(from), until: iso(until) });

export const getAvailability: Handler<'getAvailability'> = async ({ store }, { portId }) => {
  const { seq, createdAt, state } = await requirePort(store.read, portId);
  const now = store.clock.now();
  const period = await coveredPeriod(store, { from: Math.max(createdAt, now - availabilityDays * dayMs), until: now });
  const downtime = (await outagesOf(store.read, [seq], period)).get(seq)?.downtime ?? [];
  const lastSuccessAt = Math.max(state.lastReceivedAt ?? 0, (await lastWorkedAt(store.read, portId)) ?? 0);
  return {
    ...spanView(period),
    availability: availabilityOf(lengthOf(downtime), lengthOf([period])),
    downtime: downtime.map(spanView),
    lastSuccessAt: isoOrNull(lastSuccessAt || null),
  };
};
