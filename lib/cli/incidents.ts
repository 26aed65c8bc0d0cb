import { callRemotely, givenOnly, listRemotely, portFailureStatus } from './call-remotely';
import type { RemoteFlags } from './options';
import { printable, printJson, printTable, shortDuration } from './print';

type ListFlags = RemoteFlags & { all?: boolean; partner?: string };

export async function listIncidents(portId: string | undefined, flags: ListFlags): Promise<void> {
  const query = { portId, partner: flags.partner, state: flags.all ? undefined : 'open' };
  const incidents = await listRemotely<'listIncidents'>(flags, '/incidents', givenOnly(query));
  if (incidents.some(({ state }) => state === 'open')) process.exitCode = portFailureStatus;
  if (flags.json) return printJson(incidents);
  if (incidents.length === 0) return console.log(flags.all ? 'There is no incident.' : 'No incident is open.');
  printTable(
    ['ID', 'PORT', 'STATE', 'SINCE', 'LENGTH', 'OUR PAUSE', 'ACKNOWLEDGED', 'CAUSE'],
    incidents.map((incident) => [
      incident.id,
      incident.portId,
      incident.state,
      incident.startedAt,
      shortDuration(incident.durationSeconds),
      shortDuration(incident.pausedSeconds),
      incident.acknowledgedBy ? [incident.acknowledgedBy.name, incident.note].filter(Boolean).join(': ') : '-',
      incident.cause.message,
    ]),
  );
}

export async function acknowledge(id: string, note: string, flags: RemoteFlags): Promise<void> {
  const incident = await callRemotely<'acknowledgeIncident'>(
    flags,
    `/incidents/${encodeURIComponent(id)}/acknowledge`,
    {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ note }),
    },
  );
  if (flags.json) printJson(incident);
  else console.log(`Acknowledged incident ${incident.id} on ${printable(incident.portId)}.`);
}
