import { openIncidentsOf } from '@/db/incidents/find';
import { portsNeedingAttention } from '@/db/ports/attention';
import type { Handler } from '../context';
import { incidentViews } from '../incidents/incident-view';
import { portViews } from './port-view';

export const listAttention: Handler<'listAttention'> = async (context, { limit }) => {
  const { read, clock } = context.store;
  const { ids, total } = await portsNeedingAttention(read, limit, clock.now());
  const incidents = await incidentViews(context, await openIncidentsOf(read, ids));
  const items = (await portViews(context, ids)).map((port) => ({
    port,
    incident: incidents.find(({ portId }) => portId === port.id) ?? null,
  }));
  return { items, total };
};
