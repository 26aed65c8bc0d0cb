import { requireIncident } from '@/db/incidents/find';
import { updateIncident } from '@/db/incidents/track';
import { appendAudit } from '@/db/records/append';
import type { Handler } from '../context';
import { incidentView } from './incident-view';

/** A resolved incident takes one too, so that a note is not lost when the partner comes back while it is typed. */
export const acknowledgeIncident: Handler<'acknowledgeIncident'> = async (context, { id, note }) => {
  const { store, by } = context;
  const acknowledged = await store.write(async (tx) => {
    const incident = await requireIncident(tx, id);
    await appendAudit(tx, by, note ? 'incident-noted' : 'incident-acknowledged', incident.portId, { id, note });
    return updateIncident(tx, incident, { acknowledgedBy: by, acknowledgedAt: tx.now, note, remindAt: null });
  });
  return incidentView(context, acknowledged);
};
