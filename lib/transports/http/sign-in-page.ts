import { TransportError } from '@/lib/model/transport-error';
import { type HttpReply, headerOf } from '@/lib/net/http/message';

/** How far into a page its password field is looked for. Styles and pictures often come first. */
export const pageBytes = 1024 ** 2;
/** How much of a body shows whether it is a page. */
export const pageStartBytes = 1024;

const comments = /<!--.*?(?:-->|$)/gs;
const pageStart = /^\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype\s+html|html|head|body|meta|title|script|form|div|input)[\s>]/i;
const passwordField = /<input\s(?:[^<>]*[\s"'])?type\s*=\s*["']?password\b/i;

/** By its type or by how it starts, since either may be missing or wrong. */
export function isPage(reply: HttpReply, body: Buffer): boolean {
  if (/html/i.test(headerOf(reply, 'content-type') ?? '')) return true;
  return pageStart.test(body.toString('utf8', 0, pageStartBytes).replace(comments, ''));
}

/** Gateways and portals answer a request without a good login with 200 and a form. */
export function refuseSignInPage(reply: HttpReply, body: Buffer, host: string): void {
  if (!isPage(reply, body) || !passwordField.test(body.toString('latin1', 0, pageBytes).replace(comments, ''))) return;
  throw new TransportError(
    { code: 'login', httpReason: 'sign-in-page', host, httpStatus: reply.status },
    { isConnectionFault: true, mayHaveLanded: reply.wasRepeated },
  );
}
