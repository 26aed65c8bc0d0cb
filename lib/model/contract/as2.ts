import * as z from 'zod';
import { portIdSchema } from '../port';
import { byteStream, instant, read } from './operation';

/** The error modifiers of RFC 4130 and 5402. */
export type MdnModifier =
  | 'decryption-failed'
  | 'authentication-failed'
  | 'integrity-check-failed'
  | 'decompression-failed'
  | 'insufficient-message-security'
  | 'unexpected-processing-error';

/** What an MDN said, and how far it could be checked. It is stored as it is. */
const mdnSummarySchema = z.object({
  /**
   * `confirmed`: processed, with the right MIC. `duplicate`: processed earlier, with no MIC to confirm it. `refused`:
   * not processed. `wrong-mic`: processed, with another MIC or none. `unverified`: not signed by the partner.
   */
  result: z.enum(['confirmed', 'duplicate', 'refused', 'wrong-mic', 'unverified']),
  isSigned: z.boolean(),
  disposition: z.string(),
  /** The partner's own words. */
  text: z.string(),
  mic: z.string().nullable(),
});
export type MdnSummary = z.infer<typeof mdnSummarySchema>;

const certificateSchema = z.object({ subject: z.string(), fingerprint: z.string(), validTo: instant, pem: z.string() });
export type CertificateView = z.infer<typeof certificateSchema>;

/** The last message that carried a file. */
export const as2MessageSchema = z.object({
  messageId: z.string(),
  mic: z.string(),
  layers: z.array(z.enum(['encrypted', 'signed', 'compressed'])),
  /** How often the partner has accepted it with a receipt to follow. */
  sends: z.number(),
  asksForReceipt: z.boolean(),
  /** The partner's certificate that signed the receipt of a sent file, or the message of a received one. */
  certificate: certificateSchema.nullable(),
  /** `posting` is for our own asynchronous receipt, until the partner has taken it. */
  receipt: mdnSummarySchema.extend({ at: instant, posting: z.enum(['waiting', 'failed']).nullable() }).nullable(),
});
export type As2MessageView = z.infer<typeof as2MessageSchema>;

export const as2Operations = {
  /** What the partner needs to set up its side. `as2Url` is null while no public address is known. */
  getPartnerSheet: read(
    'viewer',
    z.strictObject({ id: portIdSchema }),
    z.object({ as2Name: z.string(), as2Url: z.string().nullable(), certificate: certificateSchema.nullable() }),
  ),
  /** The receipt as it travelled, in a MIME file whose added headers hold the MIC and the certificate. */
  downloadProof: read(
    'viewer',
    z.strictObject({ id: z.uuid().toLowerCase() }),
    z.object({ name: z.string(), size: z.number(), body: byteStream }),
  ),
};
