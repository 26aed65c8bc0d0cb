import { requireIncident } from '@/db/incidents/find';
import { oldestUnsentTimes } from '@/db/ports/find';
import { loadPort } from '@/db/ports/load';
import { latestCause } from '@/lib/backoff/condition';
import { wordsFor } from '@/lib/i18n/words';
import { Problem } from '@/lib/model/problem';
import type { Handler } from '../context';
import { shownTo } from '../for-viewer';

const mostDetailCharacters = 300;

/** Has nothing that is only for us: no port id, no next step and no note. */
export const getPartnerMessage: Handler<'getPartnerMessage'> = async ({ store, actor, words: own }, { id, locale }) => {
  const incident = await requireIncident(store.read, id);
  const port = incident.endedAt === null ? await loadPort(store.read, incident.portId) : undefined;
  if (!port) throw new Problem('conflict', 'incident-resolved', { id });
  const words = wordsFor(locale ?? own.locale, own.timeZone);
  const { t, time } = words;
  const { progress, unsent } = port.state;
  const { failing, startedAt } = incident;
  const [direction = 'send'] = failing;
  const cause = latestCause(progress, direction, progress[direction].lastCause) ?? incident.cause;
  const { message, detail } = shownTo(actor, words.cause(cause));
  const oldestAt = (await oldestUnsentTimes(store.read, [port.id])).get(port.id);

  const lines = [
    t('incidents.message.greeting'),
    '',
    t('incidents.message.since', { direction: failing.length > 1 ? 'both' : direction, time: time(startedAt) }),
    '',
    t('incidents.message.cause', { cause: message }),
    ...(detail ? [t('incidents.message.detail', { detail: [...detail].slice(0, mostDetailCharacters).join('') })] : []),
    ...(oldestAt ? [t('incidents.message.waiting', { count: unsent, time: time(oldestAt) })] : []),
    '',
    t('incidents.message.request'),
  ];
  return { text: lines.join('\n') };
};
