import { expect, test } from 'vitest';
import { networkCause } from './network-cause';

const errorWith = (code) => Object.assign(new Error('text'), { code });

test.each([
  ['ENOTFOUND', { code: 'dns' }],
  ['EAI_AGAIN', { code: 'dns' }],
  ['EHOSTUNREACH', { code: 'unreachable' }],
  ['ETIMEDOUT', { code: 'timeout' }],
  ['EPIPE', { code: 'connection-lost' }],
  ['CERT_NOT_YET_VALID', { code: 'tls', tlsReason: 'not-yet-valid' }],
  ['DEPTH_ZERO_SELF_SIGNED_CERT', { code: 'tls', tlsReason: 'untrusted' }],
  ['ERR_SSL_TLSV1_ALERT_UNKNOWN_CA', { code: 'tls', tlsReason: 'client-certificate' }],
])('%s is %o', (code, cause) => {
  expect(networkCause(errorWith(code), 'host')).toEqual({ ...cause, host: 'host', detail: 'text' });
});

test('a name with several addresses gives the first one’s error', () => {
  const error = new AggregateError([errorWith('ECONNREFUSED'), errorWith('ENETUNREACH')]);
  expect(networkCause(error, 'host')).toMatchObject({ code: 'connection-refused', detail: 'text' });
});
