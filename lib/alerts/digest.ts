import type { Notice } from '@/db/alerts/outbox';
import type { Words } from '@/lib/i18n/words';
import { keyOfEvent } from '@/lib/model/alert';
import { causeLines, durationOf, listOf, type Passage, passageOf, portName } from './wording';

type Group = [Notice, ...Notice[]];

const mostInFull = 5;
const namesInEachGroup = [1000, 100, 30, 10, 3, 1];

/** Alerts of one kind with one cause. With `byHost` off, causes are worded without their host. Refused logins lead. */
function groupsOf(notices: Notice[], words: Words, byHost: boolean): Group[] {
  const groups = new Map<string, Group>();
  for (const notice of notices) {
    let { alert } = notice;
    if (!byHost && 'cause' in alert) {
      // A cause with no host at all would be worded as a local folder's.
      const host = alert.cause.host && words.t('causes.partner');
      alert = { ...alert, cause: { ...alert.cause, host, path: undefined } };
    }
    const key = `${alert.event} ${'cause' in alert ? words.cause(alert.cause).message : ''}`;
    const group = groups.get(key);
    if (group) group.push(notice);
    else groups.set(key, [{ ...notice, alert }]);
  }
  const rank = ([{ alert }]: Group): number => (alert.event === 'login.refused' ? 0 : 1);
  return [...groups.values()].sort((a, b) => rank(a) - rank(b));
}

function groupLines(group: Group, mostNames: number, words: Words): string[] {
  const { t } = words;
  const [{ alert: first }] = group;
  const names = [...new Set(group.map((notice) => portName(notice, words)))];
  let files = 0;
  let longestMs = 0;
  for (const { alert } of group) {
    if ('count' in alert) files += alert.count;
    if ('durationMs' in alert) {
      files += alert.filesWaited;
      longestMs = Math.max(longestMs, alert.durationMs);
    }
  }
  const lines = ['', t(`alerts.digest.${keyOfEvent[first.event]}`, { ports: names.length, files })];
  if ('cause' in first) lines.push(...causeLines(first.cause, words));
  if ('durationMs' in first) {
    lines.push(t('alerts.digest.longest', { duration: durationOf(longestMs, words) }));
    lines.push(t('alerts.lines.waited', { count: files }));
  }
  return [...lines, t('alerts.digest.ports', { ports: listOf(names, names.length, mostNames, words) })];
}

/** Groups lose the order of events, so where a port may have both failed and recovered, this says how things stand. */
function standingLines(notices: Notice[], { t }: Words): string[] {
  const failing = new Set<string>();
  const seen = new Set<'start' | 'end'>();
  for (const { port, alert } of notices) {
    if (alert.event === 'backoff.entered' || alert.event === 'incident.recurred') {
      failing.add(port.id);
      seen.add('start');
    } else if (alert.event === 'incident.resolved') {
      failing.delete(port.id);
      seen.add('end');
    }
  }
  return seen.size === 2 ? [t('alerts.digest.stillFailing', { count: failing.size })] : [];
}

/** Ways to tell of the alerts in one message, from the fullest to the shortest. */
export function* tellingsOf(notices: Notice[], words: Words): Iterable<Passage> {
  const { t, time } = words;
  const [first] = notices as Group;
  if (notices.length === 1) return yield passageOf(first, words);

  const title = t('alerts.digest.title', {
    count: notices.length,
    ports: new Set(notices.map(({ port }) => port.id)).size,
  });
  if (notices.length <= mostInFull) {
    const passages = notices.map((notice) => passageOf(notice, words));
    yield { title, lines: passages.flatMap((passage) => ['', passage.title, ...passage.lines]) };
  }
  const period = t('alerts.digest.period', { from: time(first.at), until: time(notices.at(-1)?.at ?? first.at) });
  const opening = [period, ...standingLines(notices, words)];
  for (const byHost of [true, false]) {
    const groups = groupsOf(notices, words, byHost);
    // A page of groups with one port each is no digest.
    if (byHost && groups.length > 2 * mostInFull) continue;
    for (const mostNames of namesInEachGroup) {
      yield { title, lines: [...opening, ...groups.flatMap((group) => groupLines(group, mostNames, words))] };
    }
  }
}
