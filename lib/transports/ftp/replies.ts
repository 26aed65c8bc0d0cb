import type { Cause } from '@/lib/model/cause';
import { saysTooMany } from '../shared/too-many';

/** `text` is the whole reply, with its code. */
export type Reply = { code: number; text: string };

/** Far more than the longest banner or list of features. */
const maxReplyLength = 64 * 1024;

/** Cuts the control connection's text into replies (RFC 959, section 4.2). */
export class ReplyReader {
  #rest = '';
  #open = '';

  /** Null for text that is not FTP. */
  read(text: string): Reply[] | null {
    const lines = (this.#rest + text).split(/\r*\n/);
    this.#rest = lines.pop() as string;
    const replies: Reply[] = [];
    for (const line of lines) {
      if (this.#open === '' && line.trim() === '') continue;
      if (this.#open === '' && !/^\d{3}(?:[ -]|$)/.test(line)) return null;
      const whole = this.#open + line;
      const isLast = line.slice(0, 3) === whole.slice(0, 3) && (line[3] ?? ' ') === ' ';
      this.#open = isLast ? '' : `${whole}\n`;
      if (isLast) replies.push({ code: Number(whole.slice(0, 3)), text: whole });
    }
    return this.#rest.length + this.#open.length > maxReplyLength ? null : replies;
  }
}

export function isDone({ code }: Reply): boolean {
  return code >= 200 && code < 300;
}

export function isUnknownCommand({ code }: Reply): boolean {
  return code === 500 || code === 502;
}

/** The reply's own words, without the paths that it repeats: a file may well be called `denied.csv`. */
function wordsOf({ text }: Reply): string {
  return text.replace(/^\d{3}[ -]\S+: |\S*[/\\]\S*|\S+\.\w+/g, ' ');
}

export function saysDenied(reply: Reply): boolean {
  return /permission|denied|not (?:permitted|allowed|authori[sz]ed)|prohibited|forbidden/i.test(wordsOf(reply));
}

/** Code 550 stands for "not there" and for every other refusal alike, so only the words can tell. */
export function saysMissing(reply: Reply): boolean {
  const missing = /no such|not found|(?:cannot|can't) find|(?:not|n't) exist|\bno (?:files|\w+ (?:sets )?found)|empty/i;
  return (reply.code === 450 || reply.code === 550) && missing.test(wordsOf(reply)) && !saysDenied(reply);
}

export function isAtLimit(reply: Reply): boolean {
  return reply.code >= 400 && saysTooMany(wordsOf(reply));
}

const causeByCode: Record<number, Cause['code']> = {
  421: 'connection-lost',
  426: 'connection-lost',
  452: 'partner-full',
  521: 'tls',
  522: 'tls',
  530: 'permission',
  532: 'permission',
  534: 'tls',
  552: 'partner-full',
};

export function causeOf(reply: Reply): Cause {
  const words = wordsOf(reply);
  if (/no space|disk full|quota/i.test(words)) return { code: 'partner-full' };
  if (isAtLimit(reply)) return { code: 'connection-refused', reason: 'too-many-logins' };
  if (reply.code === 425) return { code: 'unreachable', reason: 'data-connection' };
  const isDenied = /permission|denied|not permitted/i.test(words) && !/not found|not exist|no such/i.test(words);
  return { code: causeByCode[reply.code] ?? (isDenied ? 'permission' : 'rejected') };
}

/** The server is closing or full, or no data connection can be made or secured: it would be the same for any file. */
export function isAboutLink(reply: Reply): boolean {
  const { code } = reply;
  return code === 421 || code === 425 || causeByCode[code] === 'tls' || isAtLimit(reply);
}
