import { STATUS_CODES } from 'node:http';
import * as z from 'zod';
import type { Cause } from '@/lib/model/cause';
import { limits } from '@/lib/model/limits';
import { TransportError } from '@/lib/model/transport-error';
import { asksToWait, type HttpReply, headerOf, mayHaveLanded, retryAfterSeconds } from '@/lib/net/http/message';
import type { Redactor } from '@/lib/net/redactor';
import { readXml } from './xml';

const errorSchema = z.object({ Code: z.string(), Message: z.string().default('') });

const causeByError: Record<string, Cause['code']> = {
  InvalidAccessKeyId: 'login',
  SignatureDoesNotMatch: 'login',
  ExpiredToken: 'login',
  InvalidToken: 'login',
  NoSuchBucket: 'path-missing',
  InvalidBucketName: 'path-missing',
  AccessDenied: 'permission',
  KeyTooLongError: 'name-invalid',
  InvalidObjectName: 'name-invalid',
  QuotaExceeded: 'partner-full',
  BadDigest: 'incomplete',
  IncompleteBody: 'incomplete',
  XAmzContentSHA256Mismatch: 'incomplete',
};
const causeByStatus: Record<number, Cause['code']> = { 401: 'login', 407: 'login', 507: 'partner-full' };

const wrongRegionErrors =
  /^(?:AuthorizationHeaderMalformed|PermanentRedirect|IllegalLocationConstraintException|InvalidRegion)$/;
/** A wrong clock or a closed account fails every request alike. */
const portWideErrors = /^(?:RequestTimeTooSkewed|AllAccessDisabled|AccountProblem)$/;

/** A store's internal error can come after it has done the work. */
export function mayHaveApplied(reply: HttpReply): boolean {
  return reply.status === 500 || mayHaveLanded(reply);
}

export function noBucket(host: string, bucket: string): TransportError {
  return new TransportError(
    { code: 'path-missing', httpReason: 'no-bucket', host, path: bucket },
    { isConnectionFault: true },
  );
}

/** The store's name for its error. Empty if the reply has none, as one to HEAD never does. */
export function errorNameOf(reply: HttpReply): string {
  return readXml(reply.body, 'Error', errorSchema)?.Code ?? '';
}

export function refusal(
  reply: HttpReply,
  { host, bucket, path }: Record<'host' | 'bucket' | 'path', string>,
  redactor: Redactor,
): TransportError {
  const { status } = reply;
  const error = readXml(reply.body, 'Error', errorSchema);
  const name = error?.Code ?? '';
  const code = (Object.hasOwn(causeByError, name) && causeByError[name]) || causeByStatus[status] || 'http-status';
  const region = status === 301 && headerOf(reply, 'x-amz-bucket-region');
  const text = error ? `${name}: ${error.Message}${region ? ` (${region})` : ''}` : reply.body.toString();
  const detail = redactor.clean(text, reply.isCut).slice(0, limits.replyBytes) || STATUS_CODES[status];
  const isWrongRegion = Boolean(region) || wrongRegionErrors.test(name);
  const httpReason = code === 'path-missing' ? 'no-bucket' : isWrongRegion ? 'wrong-region' : undefined;
  const waitSeconds = retryAfterSeconds(reply);
  return new TransportError(
    {
      code,
      host,
      ...(httpReason ? { httpReason, path: bucket } : { path }),
      httpStatus: status,
      detail,
      ...(waitSeconds !== undefined && { retryAfterSeconds: waitSeconds }),
    },
    {
      isConnectionFault: code === 'login' || httpReason !== undefined || portWideErrors.test(name) || asksToWait(reply),
    },
  );
}
