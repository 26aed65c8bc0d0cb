import type { Cause } from '@/lib/model/cause';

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

/** Servers have no code of their own for "too many connections". */
export function saysTooMany({ code, text }: Reply): boolean {
  return code === 421 || code === 425 || /too many (?!.*(?:attempt|fail))|maximum number/i.test(text);
}

const causeByCode: Record<number, Cause['code']> = {
  421: 'connection-lost',
  425: 'unreachable',
  426: 'connection-lost',
  452: 'partner-full',
  521: 'tls',
  522: 'tls',
  530: 'permission',
  532: 'permission',
  534: 'tls',
  552: 'partner-full',
};

export function causeCodeOf({ code, text }: Reply): Cause['code'] {
  if (/no space|disk full|quota/i.test(text)) return 'partner-full';
  return causeByCode[code] ?? (/permission|denied/i.test(text) ? 'permission' : 'rejected');
}

/** The server is closing, or no data connection can be made or secured: it would be the same for any file. */
export function isAboutLink({ code }: Reply): boolean {
  return code === 421 || code === 425 || causeByCode[code] === 'tls';
}
