import { createTranslator } from 'use-intl/core';
import type { Agent } from '@/lib/model/actor';
import type { Cause, CauseView } from '@/lib/model/cause';
import type { LogEntry } from '@/lib/model/log-entry';
import type { Phrase, Values } from '@/lib/model/problem';
import type { Locale } from '@/lib/model/settings';
import { bytesText, durationText } from './amounts';
import { catalogues } from './catalogues';
import { diagnosisOf } from './diagnosis';

const mostCached = 200;
const mostDiagnoses = 2000;

const translatorOf = (locale: Locale, timeZone: string) =>
  createTranslator({ locale, timeZone, messages: catalogues[locale] });

/** Puts what the server stores into one reader's language and time zone. */
export class Words {
  readonly t: ReturnType<typeof translatorOf>;
  readonly #time: Intl.DateTimeFormat;
  readonly #date: Intl.DateTimeFormat;
  /** A page of a log repeats a few causes many times. */
  readonly #diagnoses = new Map<string, Pick<CauseView, 'message' | 'advice'>>();

  constructor(
    readonly locale: Locale,
    readonly timeZone: string,
  ) {
    this.t = translatorOf(locale, timeZone);
    this.#date = new Intl.DateTimeFormat(locale, { timeZone, dateStyle: 'long' });
    this.#time = new Intl.DateTimeFormat(locale, {
      timeZone,
      year: 'numeric',
      month: 'short',
      day: 'numeric',
      hour: '2-digit',
      minute: '2-digit',
      second: '2-digit',
      hourCycle: 'h23',
      timeZoneName: 'short',
    });
  }

  readonly time = (ms: number): string => this.#time.format(ms);

  readonly duration = (seconds: number): string =>
    durationText(seconds, (unit, count) => this.t(`common.duration.${unit}`, { count }));

  readonly agent = ({ kind, name }: Agent): string => this.t(`common.agents.${kind}`, { name });

  /** A value named `…Bytes` or `…At` is also given without that ending, as a size or a time in words. */
  readonly phrase = (namespace: 'errors' | 'fields' | 'audit' | 'logs', { code, values }: Phrase): string => {
    const worded: Values = { ...values };
    for (const [name, value] of Object.entries(worded)) {
      if (typeof value !== 'number') continue;
      if (name.endsWith('Bytes')) worded[name.slice(0, -'Bytes'.length)] = bytesText(value);
      if (name.endsWith('At')) worded[name.slice(0, -'At'.length)] = this.time(value);
    }
    return (this.t as (key: string, values: Values) => string)(`${namespace}.${code}`, worded);
  };

  readonly cause = (cause: Cause): CauseView => {
    const name = diagnosisOf(cause);
    const { host, path, httpStatus, certificateValidTo } = cause;
    const key = [name, host, path, httpStatus, certificateValidTo, cause.key, cause.proxy].join('\n');
    let diagnosis = this.#diagnoses.get(key);
    if (!diagnosis) {
      const values = {
        host: host || this.t('causes.partner'),
        path: path || 'none',
        status: String(httpStatus),
        key: cause.key ?? '',
        proxy: cause.proxy ?? '',
        date: certificateValidTo ? this.#date.format(new Date(certificateValidTo)) : 'none',
      };
      diagnosis = { message: this.t(`causes.${name}.message`, values), advice: this.t(`causes.${name}.advice`) };
      if (this.#diagnoses.size >= mostDiagnoses) this.#diagnoses.clear();
      this.#diagnoses.set(key, diagnosis);
    }
    return { ...cause, ...diagnosis };
  };

  readonly logEntry = (entry: LogEntry): string =>
    this.phrase('logs', { code: entry.code, values: this.#valuesOf(entry) });

  #valuesOf(entry: LogEntry): Values {
    switch (entry.code) {
      case 'backoff-ended':
        return { reason: this.t(`logs.reasons.${entry.reason}`), by: this.agent(entry.by) };
      case 'source-left-out':
        return { name: entry.name, reason: this.t(`leftOut.reasons.${entry.reason}`) };
      case 'as2-refused':
        return { ...entry, reason: this.t(`logs.as2Refusals.${entry.refusal}`) };
      case 'hold-set':
        return { fromAt: entry.from, untilAt: entry.until, reason: entry.reason };
      case 'clock-jumped':
        return { way: entry.seconds < 0 ? 'back' : 'forward', duration: this.duration(Math.abs(entry.seconds)) };
      default:
        return 'cause' in entry ? { ...entry, cause: this.cause(entry.cause).message } : entry;
    }
  }
}

const cache = new Map<string, Words>();

/** `timeZone` must be one that `Intl` knows. */
export function wordsFor(locale: Locale, timeZone: string): Words {
  const key = `${locale} ${timeZone}`;
  let words = cache.get(key);
  if (!words) {
    words = new Words(locale, timeZone);
    if (cache.size >= mostCached) cache.clear();
    cache.set(key, words);
  }
  return words;
}
