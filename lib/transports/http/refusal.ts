import { STATUS_CODES } from 'node:http';
import { limits } from '@/lib/model/limits';
import { TransportError } from '@/lib/model/transport-error';
import { asksToWait, type HttpReply, headerOf, mayHaveLanded, retryAfterSeconds } from '@/lib/net/http/message';
import type { Redactor } from '@/lib/net/redactor';

export function replyText(reply: HttpReply, redactor: Redactor): string {
  const { body, isCut } = reply;
  if (body.length === 0) return '';
  return redactor.clean(body.toString('utf8', 0, limits.replyBytes), isCut || body.length > limits.replyBytes);
}

/** The error for a status that is no success. `isAboutFile` is false for a request that offered none. */
export function refusal(reply: HttpReply, host: string, redactor: Redactor, isAboutFile: boolean): TransportError {
  const isLogin = reply.status === 401 || reply.status === 407;
  const redirect = headerOf(reply, 'location')
    ?.replace(/[?#].*/, '')
    .replace(/\/\/[^/]*@/, '//');
  const detail = redirect ? redactor.clean(`Location: ${redirect}`) : replyText(reply, redactor);
  const waitSeconds = retryAfterSeconds(reply);
  return new TransportError(
    {
      code: isLogin ? 'login' : 'http-status',
      host,
      httpStatus: reply.status,
      detail: detail || STATUS_CODES[reply.status],
      ...(waitSeconds !== undefined && { retryAfterSeconds: waitSeconds }),
    },
    {
      isConnectionFault: !isAboutFile || isLogin || asksToWait(reply),
      mayHaveLanded: isAboutFile && mayHaveLanded(reply),
    },
  );
}
