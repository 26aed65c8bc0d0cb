import { listIncidentRows, requireIncident } from '@/db/incidents/find';
import { portsOfPartners } from '@/db/reports/ports';
import type { IncidentView } from '@/lib/model/contract/incidents';
import { partnerKeyOf } from '@/lib/model/partner';
import { csvOf, csvTime } from '../activity/csv';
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

export const exportIncidents: Handler<'exportIncidents'> = async (context, filter) => {
  const { t, timeZone, agent } = context.words;
  const time = csvTime(timeZone);
  const cells = {
    partner: ({ partner }) => partner,
    portId: ({ portId }) => portId,
    startedAt: ({ startedAt }) => time(startedAt),
    endedAt: ({ endedAt }) => endedAt && time(endedAt),
    durationSeconds: ({ durationSeconds }) => durationSeconds,
    pausedSeconds: ({ pausedSeconds }) => pausedSeconds,
    heldSeconds: ({ heldSeconds }) => heldSeconds,
    cause: ({ cause }) => cause.message,
    acknowledgedBy: ({ acknowledgedBy }) => acknowledgedBy && agent(acknowledgedBy),
    note: ({ note }) => note,
  } satisfies Record<string, (incident: IncidentView) => unknown>;
  return csvOf(context, 'incidents', {
    headings: (Object.keys(cells) as (keyof typeof cells)[]).map((column) => t(`reports.csv.${column}`, { timeZone })),
    list: (page) => listIncidents(context, { ...filter, ...page }),
    cellsOf: (incident) => Object.values(cells).map((cellOf) => cellOf(incident)),
  });
};
