import type { Cause } from '@/lib/model/cause';

const refusalCodes: Cause['code'][] = ['name-invalid', 'receipt-refused', 'receipt-mismatch'];
const refusalStatuses = [400, 409, 413, 415, 422];
const troubleStatuses = [502, 503, 504];
const troubleCodes: Cause['code'][] = ['timeout', 'connection-lost'];

/** An answer about that very file. */
export function isRefusal({ code, httpStatus = 0 }: Cause): boolean {
  return refusalCodes.includes(code) || (code === 'http-status' && refusalStatuses.includes(httpStatus));
}

export function isPartnerFull({ code, httpStatus }: Cause): boolean {
  return code === 'partner-full' || httpStatus === 507;
}

/** A failure that is more likely the partner's than the file's. */
export function isTrouble(cause: Cause): boolean {
  return troubleCodes.includes(cause.code) || troubleStatuses.includes(cause.httpStatus ?? 0) || isPartnerFull(cause);
}

/** Trying a refused login or host key again and again could lock the account, and only a person can fix either. */
export function needsPerson({ code }: Pick<Cause, 'code'>): boolean {
  return code === 'login' || code === 'proxy-login' || code === 'host-key';
}

const overLimitCodes: Cause['code'][] = [
  'login',
  'connection-refused',
  'connection-lost',
  'timeout',
  'protocol',
  'rejected',
  'http-status',
];

/** The ways in which a server that allows one connection for each account turns a second away. */
export function mayBeConnectionLimit({ code }: Cause): boolean {
  return overLimitCodes.includes(code);
}
