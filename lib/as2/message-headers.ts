import { randomUUID } from 'node:crypto';
import type { HeaderList } from './mime/headers';

/** Stands where a Message-ID or an address needs a host, so that no name of the installation's own gets out. */
export const mailDomain = 'breakwater.invalid';

export function newMessageId(): string {
  return `<${randomUUID()}@${mailDomain}>`;
}

/** What every message and receipt carries. The names are given as they are to be written. */
export function commonHeaders(from: string, to: string, messageId: string, now: number): HeaderList {
  return [
    ['AS2-Version', '1.1'],
    ['AS2-From', from],
    ['AS2-To', to],
    ['Message-ID', messageId],
    ['Date', new Date(now).toUTCString()],
    ['MIME-Version', '1.0'],
  ];
}
