import { X509Certificate } from 'node:crypto';
import type { Cause } from '@/lib/model/cause';
import { isShortage } from '@/lib/model/shortage';

type NetworkError = Error & { code?: unknown; reason?: string; cert?: { raw?: Buffer }; errors?: Error[] };

const causeByCode: Record<string, Cause['code']> = {
  ENOTFOUND: 'dns',
  EAI_AGAIN: 'dns',
  EAI_FAIL: 'dns',
  EAI_NODATA: 'dns',
  ECONNREFUSED: 'connection-refused',
  EHOSTUNREACH: 'unreachable',
  EHOSTDOWN: 'unreachable',
  ENETUNREACH: 'unreachable',
  ENETDOWN: 'unreachable',
  EADDRNOTAVAIL: 'unreachable',
  ETIMEDOUT: 'timeout',
};

/** By the codes of OpenSSL's certificate checks and of the peer's alerts. The first match counts. */
const tlsReasons: [RegExp, NonNullable<Cause['tlsReason']>][] = [
  [/^CERT_HAS_EXPIRED$/, 'expired'],
  [/^CERT_NOT_YET_VALID$/, 'not-yet-valid'],
  [/^(ERR_TLS_CERT_ALTNAME_INVALID|HOSTNAME_MISMATCH)$/, 'wrong-name'],
  [/^ERR_SSL_.*ALERT_.*(CERTIFICATE|UNKNOWN_CA)/, 'client-certificate'],
  [/^(ERR_SSL_|ERR_TLS_|ERR_OSSL_|EPROTO$)/, 'handshake'],
  [/CERT|^UNABLE_TO_|^INVALID_(CA|PURPOSE)$|^PATH_LENGTH_EXCEEDED$/, 'untrusted'],
];

/** The cause of a socket, DNS or TLS error. One that it does not know is a lost connection. */
export function networkCause(thrown: unknown, host: string): Cause {
  // A name with several addresses fails with one error for each, and no message of its own.
  const error = ((thrown as NetworkError).errors?.[0] ?? thrown) as NetworkError;
  const code = String(error.code);
  if (isShortage(error)) return { code: 'shortage', detail: error.message };
  const tlsReason = tlsReasons.find(([pattern]) => pattern.test(code))?.[1];
  if (!tlsReason) return { code: causeByCode[code] ?? 'connection-lost', host, detail: error.message };

  const cause: Cause = { code: 'tls', host, tlsReason, detail: error.reason ?? error.message };
  if (!error.cert?.raw) return cause;
  const certificate = new X509Certificate(error.cert.raw);
  const validTo = new Date(certificate.validTo).toISOString();
  if (tlsReason === 'expired') return { ...cause, certificateValidTo: validTo };
  // Trusting the certificate helps only with an unknown issuer or another name.
  if (tlsReason === 'not-yet-valid' || code === 'INVALID_PURPOSE') return cause;
  const { fingerprint256: fingerprint, subject = '' } = certificate;
  return {
    ...cause,
    offeredCertificate: { pem: String(certificate), fingerprint, subject: subject.replaceAll('\n', ', '), validTo },
  };
}
