import type { Words } from '@/lib/i18n/words';
import type { Passage } from './wording';

/** How a service takes text. `escape` keeps one line from being read as a mention, a link or markup. */
export type TextStyle = { mostBytes: number; escape(line: string): string; lineBreak: string };

export type Message = { subject: string; text: string };

/** No value can begin a line of its own, or turn the text round. */
function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]+/gu, ' ').trim();
}

/** The fullest telling that fits. If none does, the last loses lines from its end, and says so. */
export function compose(tellings: Iterable<Passage>, dropped: number, style: TextStyle, { t }: Words): Message {
  const safe = (line: string): string => style.escape(oneLine(line));
  const bytesOf = (line: string): number => Buffer.byteLength(line + style.lineBreak);
  const warning = dropped > 0 ? [t('alerts.lines.dropped', { count: dropped })] : [];
  let subject = '';
  let lines: string[] = [];
  for (const telling of tellings) {
    subject = oneLine(t('alerts.subject', { title: telling.title }));
    lines = [subject, ...warning, ...telling.lines].map(safe);
    const text = lines.join(style.lineBreak);
    if (Buffer.byteLength(text) <= style.mostBytes) return { subject, text };
  }
  const cut = safe(t('alerts.digest.cut'));
  let roomBytes = style.mostBytes - bytesOf(cut);
  const kept = lines.filter((line) => {
    roomBytes -= bytesOf(line);
    return roomBytes >= 0;
  });
  return { subject, text: [...kept, cut].join(style.lineBreak) };
}
