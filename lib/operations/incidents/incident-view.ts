import type { Incident } from '@/db/incidents/find';
import { holdsOf } from '@/db/incidents/holds';
import { pausedMsAt } from '@/db/incidents/track';
import { portsWithSeqs } from '@/db/reports/ports';
import type { IncidentView } from '@/lib/model/contract/incidents';
import { iso, isoOrNull } from '@/lib/model/iso-time';
import { lengthOf, spanWithout } from '@/lib/model/spans';
import type { Context } from '../context';

type Reader = Pick<Context, 'store' | 'words'>;

const inSeconds = (ms: number): number => Math.round(ms / 1000);

export async function incidentViews({ store, words }: Reader, incidents: Incident[]): Promise<IncidentView[]> {
  const now = store.clock.now();
  const portSeqs = incidents.map(({ portSeq }) => portSeq);
  const holds = await holdsOf(store.read, portSeqs, { from: 0, until: now });
  const partners = new Map((await portsWithSeqs(store.read, portSeqs)).map(({ seq, partner }) => [seq, partner]));
  return incidents.map((incident) => {
    const { seq, portId, portSeq, startedAt, endedAt, endReason, failing, acknowledgedBy, note } = incident;
    const span = { from: startedAt, until: Math.max(startedAt, endedAt ?? now) };
    const durationMs = lengthOf([span]);
    return {
      id: seq,
      portId,
      partner: partners.get(portSeq) ?? '',
      state: endedAt === null ? 'open' : 'resolved',
      startedAt: iso(startedAt),
      openedAt: iso(incident.openedAt),
      endedAt: isoOrNull(endedAt),
      endReason,
      failing,
      cause: words.cause(incident.cause),
      durationSeconds: inSeconds(durationMs),
      pausedSeconds: inSeconds(Math.min(durationMs, pausedMsAt(incident, span.until))),
      heldSeconds: inSeconds(durationMs - lengthOf(spanWithout(span, holds.get(portSeq) ?? []))),
      acknowledgedBy,
      acknowledgedAt: isoOrNull(incident.acknowledgedAt),
      note,
    };
  });
}

export async function incidentView(reader: Reader, incident: Incident): Promise<IncidentView> {
  return (await incidentViews(reader, [incident]))[0] as IncidentView;
}
