import * as z from 'zod';

export const causeCodes = [
  'dns',
  'connection-refused',
  'unreachable',
  'connection-lost',
  'timeout',
  'tls',
  'host-key',
  'login',
  'protocol',
  'proxy',
  'proxy-login',
  'path-missing',
  'path-forbidden',
  'permission',
  'name-taken',
  'name-invalid',
  'http-status',
  'partner-full',
  'incomplete',
  'rejected',
  'source-changed',
  'too-large',
  'overtaken',
  'behind',
  'set-aside',
  'unchecked',
  'content-missing',
  'content-damaged',
  'loop',
  'own-file',
  'key-missing',
  'key-expired',
  'key-unusable',
  'bad-signature',
  'undecryptable',
  'as2-setup',
  'receipt-awaited',
  'receipt-rejected',
  'receipt-refused',
  'receipt-invalid',
  'receipt-mismatch',
  'receipt-overdue',
  'shortage',
  'disk-full',
  'internal',
] as const;

/** Cases of a code that call for advice of their own. */
export const causeReasons = [
  'legacy-algorithms',
  'no-common-algorithm',
  'too-many-logins',
  'passive-mode',
  'data-connection',
  'listing-format',
  'temporary-name',
  'pgp-weak-key',
  'pgp-key-use',
  'pgp-unsigned',
  'pgp-other-signer',
  'pgp-sha1',
  'pgp-no-message',
  'pgp-not-encrypted',
  'pgp-other-key',
  'pgp-no-integrity',
  'unpacks-too-large',

  'not-mounted',
  'as2-decryption',
  'as2-signature',
  'as2-security',
  'as2-names',
  'as2-unsigned',
  'as2-other-signer',
  'as2-expired',
  'as2-no-url',
  'proxy-protocol',
  'proxy-forbidden',
  'proxy-no-route',
  'proxy-timeout',
  'name-unencodable',
  'name-not-utf8',
] as const;

export const stages = ['proxy', 'name', 'connect', 'secure', 'login', 'folder'] as const;
export type Stage = (typeof stages)[number];

/** Why a transfer failed. It holds no words of ours, so that each reader gets their own language. */
export const causeSchema = z.object({
  code: z.enum(causeCodes),
  reason: z.enum(causeReasons).optional(),
  /** The server's or the system's own text, with secrets removed. */
  detail: z.string().optional(),
  host: z.string().optional(),
  path: z.string().optional(),
  /** The host and TCP port of the proxy, where the connection got no further. */
  proxy: z.string().optional(),
  /** The name of the key that is at fault. */
  key: z.string().optional(),
  httpStatus: z.number().optional(),
  retryAfterSeconds: z.number().optional(),
  tlsReason: z
    .enum(['expired', 'not-yet-valid', 'untrusted', 'wrong-name', 'client-certificate', 'handshake'])
    .optional(),
  certificateValidTo: z.string().optional(),
  /** The server's certificate, where trusting that very one would let the connection through. */
  offeredCertificate: z
    .object({ pem: z.string(), fingerprint: z.string(), subject: z.string(), validTo: z.string() })
    .optional(),
  /** What went wrong with an HTTP server or an S3 store, where the code alone would give the wrong advice. */
  httpReason: z
    .enum([
      'sign-in-page',
      'too-slow',
      'encoding',
      'unsafe-redirect',
      'redirect-loop',
      'no-bucket',
      'bucket-denied',
      'wrong-region',
      'no-success-text',
    ])
    .optional(),
  offeredHostKey: z.string().optional(),
  /** Empty when the port trusts no key yet. */
  trustedHostKeys: z.array(z.string()).optional(),
});
export type Cause = z.infer<typeof causeSchema>;

/** Where an outage is: at the port's host, or at a proxy that lets no port through. */
export function placeOfOutage(host: string, { code, proxy }: Cause): string {
  return proxy && (code === 'proxy' || code === 'proxy-login') ? proxy : host;
}

export const causeViewSchema = causeSchema.extend({ message: z.string(), advice: z.string() });
export type CauseView = z.infer<typeof causeViewSchema>;
