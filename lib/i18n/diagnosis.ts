import type { Cause } from '@/lib/model/cause';
import type { en } from './en';

type Diagnosis = Exclude<keyof typeof en.causes, 'partner'>;

const byHttpStatus: Record<number, Diagnosis> = {
  403: 'http-forbidden',
  404: 'http-not-found',
  405: 'http-not-found',
  410: 'http-not-found',
  413: 'http-too-large',
  429: 'http-busy',
};

function ofHttpStatus(status: number): Diagnosis {
  if (status >= 500) return 'http-fault';
  return status < 400 ? 'http-redirect' : (byHttpStatus[status] ?? 'http-refused');
}

/** Which text of the `causes` catalogue explains a cause. One code can call for several different next steps. */
export function diagnosisOf(cause: Cause): Diagnosis {
  if (cause.reason) return cause.reason;
  if (cause.httpReason) return `http-${cause.httpReason}`;
  switch (cause.code) {
    case 'tls':
      return `tls-${cause.tlsReason ?? 'handshake'}`;
    case 'host-key':
      return cause.trustedHostKeys?.length ? 'host-key-changed' : 'host-key-unknown';
    case 'http-status':
      return ofHttpStatus(cause.httpStatus ?? 400);
    case 'timeout':
      return cause.host ? 'timeout' : 'timeout-local';
    default:
      return cause.code;
  }
}
