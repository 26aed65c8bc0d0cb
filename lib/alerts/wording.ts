import type { Notice } from '@/db/alerts/outbox';
import type { Words } from '@/lib/i18n/words';
import { type AlertEvent, keyOfEvent } from '@/lib/model/alert';
import type { Cause } from '@/lib/model/cause';
import { deadlineLines } from './deadline-lines';

/** Plain text. A line may hold anything that a user or a partner wrote, so each format makes it safe in its own way. */
export type Passage = { title: string; lines: string[] };

const mostDetailCharacters = 200;
const mostFileNames = 3;

export function portName({ port }: Notice, { t }: Words): string {
  return port.isSample ? t('alerts.samplePort', { port: port.id }) : port.id;
}

/** Names the first `most` of `total`, and counts the rest. */
export function listOf(names: string[], total: number, most: number, { t }: Words): string {
  const named = names.slice(0, most);
  const list = named.join(t('alerts.listSeparator'));
  return total > named.length ? t('alerts.andMore', { list, count: total - named.length }) : list;
}

export function causeLines(cause: Cause, words: Words): string[] {
  const { message, advice } = words.cause(cause);
  return [words.t('alerts.lines.cause', { cause: message }), words.t('alerts.lines.advice', { advice })];
}

export function durationOf(ms: number, words: Words): string {
  return words.duration(Math.max(1, Math.round(ms / 1000)));
}

function eventLines(alert: AlertEvent, words: Words): string[] {
  const { t, time, duration } = words;
  switch (alert.event) {
    case 'backoff.entered':
      return [
        ...causeLines(alert.cause, words),
        ...(alert.since ? [t('alerts.lines.failingSince', { since: time(alert.since) })] : []),
        t('alerts.lines.entered', { failures: alert.failures, instance: alert.instance, resume: time(alert.resumeAt) }),
        t('alerts.lines.waiting', { count: alert.filesWaiting }),
        t('alerts.lines.wayOut'),
      ];
    case 'backoff.ended':
      return [
        t('alerts.lines.ended', {
          duration: durationOf(alert.durationMs, words),
          reason: t(`logs.reasons.${alert.reason}`),
        }),
        t('alerts.lines.waited', { count: alert.filesWaited }),
      ];
    case 'incident.recurred':
    case 'incident.reminder':
      return [
        ...causeLines(alert.cause, words),
        t('alerts.lines.failingSince', { since: time(alert.since) }),
        t('alerts.lines.waiting', { count: alert.filesWaiting }),
        t(alert.event === 'incident.reminder' ? 'alerts.lines.acknowledge' : 'alerts.lines.wayOut'),
      ];
    case 'incident.resolved':
      return [
        t('alerts.lines.resolved', {
          reason: alert.reason,
          since: time(alert.since),
          duration: durationOf(alert.durationMs, words),
          paused: duration(alert.pausedMs / 1000),
        }),
        t('alerts.lines.waited', { count: alert.filesWaited }),
        ...alert.pausedOn.map((instance) => t('alerts.lines.stillPaused', { instance })),
      ];
    case 'deadline.at-risk':
    case 'deadline.missed':
    case 'deadline.late':
      return deadlineLines(alert, words);
    case 'key.expiring':
      return [
        t('alerts.lines.expiring', {
          kind: alert.kind,
          name: alert.name,
          days: alert.days,
          time: time(alert.expiresAt),
        }),
        t('alerts.lines.fingerprint', { fingerprint: alert.fingerprint }),
        t('alerts.lines.expiringAdvice', { kind: alert.kind }),
      ];
    case 'login.refused':
      return [...causeLines(alert.cause, words), t('alerts.lines.login', { direction: alert.direction })];
    case 'files.error':
      return [
        ...causeLines(alert.cause, words),
        t('alerts.lines.names', { names: listOf(alert.names, alert.count, mostFileNames, words) }),
        t('alerts.lines.requeue'),
      ];
    case 'files.unrouted':
      return [
        t('alerts.lines.names', { names: listOf(alert.names, alert.count, mostFileNames, words) }),
        t('alerts.lines.unroutedAdvice'),
      ];
    case 'files.blocked':
      return [
        ...causeLines(alert.cause, words),
        t('alerts.lines.names', { names: listOf(alert.names, alert.count, mostFileNames, words) }),
      ];
    case 'limit.oldest-unsent':
      return [
        t('alerts.lines.unsent', { since: time(alert.since), limit: duration(alert.limitSeconds) }),
        t('alerts.lines.waiting', { count: alert.filesWaiting }),
        t('alerts.lines.unsentAdvice'),
      ];
    case 'limit.nothing-received':
      return [
        t('alerts.lines.silent', { since: time(alert.since), limit: duration(alert.limitSeconds) }),
        t('alerts.lines.silentAdvice'),
      ];
  }
}

/** One alert in full, with what matters most first, since a chat may have to cut it short. */
export function passageOf(notice: Notice, words: Words): Passage {
  const { alert, port, at } = notice;
  const { t } = words;
  const count = 'count' in alert ? alert.count : 1;
  const lines = [...eventLines(alert, words), t('alerts.lines.time', { time: words.time(at) })];
  if (port.partner) lines.push(t('alerts.lines.partner', { partner: port.partner }));
  if (port.contact && !('durationMs' in alert)) lines.push(t('alerts.lines.contact', { contact: port.contact }));
  if ('cause' in alert && alert.cause.detail) {
    lines.push(t('alerts.lines.detail', { detail: [...alert.cause.detail].slice(0, mostDetailCharacters).join('') }));
  }
  return { title: t(`alerts.titles.${keyOfEvent[alert.event]}`, { port: portName(notice, words), count }), lines };
}

export function testPassage({ t }: Words): Passage {
  return { title: t('alerts.titles.test'), lines: [t('alerts.lines.test')] };
}
