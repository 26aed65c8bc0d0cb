import { listIncidentRows, requireIncident } from '@/db/incidents/find';
import { portsOfPartners } from '@/db/reports/ports';
import { partnerKeyOf } from '@/lib/model/partner';
import type { Handler } from '../context';
import { cursorAt, positionsOf, withPeriod } from '../paging';
import { incidentView, incidentViews } from './incident-view';

export const listIncidents: Handler<'listIncidents'> = async (context, { partner, limit, cursor, ...filter }) => {
  const { read } = context.store;
  const ports = partner ? await portsOfPartners(read, [partnerKeyOf(partner)]) : undefined;
  const page = await listIncidentRows(
    read,
    { ...withPeriod(filter), portSeqs: ports?.map(({ seq }) => seq) },
    { limit, before: positionsOf('incidents', cursor)[0] },
  );
  return { items: await incidentViews(context, page.rows), nextCursor: cursorAt('incidents', page.before) };
};

export const getIncident: Handler<'getIncident'> = async (context, { id }) =>
  incidentView(context, await requireIncident(context.store.read, id));
