import * as z from 'zod';
import { type KeyNeed, keyIdSchema, keyIdsSchema } from './key';
import { fieldProblem } from './problem';

export const pgpSchema = z
  .strictObject({
    encryptTo: keyIdsSchema.default([]),
    signWith: keyIdSchema
      .nullable()
      .overwrite((id) => id || null)
      .default(null),
    armor: z.boolean().default(false),
    compress: z.boolean().default(false),
    decryptWith: keyIdsSchema.default([]),
    verifyWith: keyIdsSchema.default([]),
    allowSha1: z.boolean().default(false),
    /** DSA, ElGamal and RSA of 1,024 bits. */
    allowWeakKeys: z.boolean().default(false),
    /** Keys that do not say what they are for, and files that were encrypted to our signing key. */
    allowAnyKeyUse: z.boolean().default(false),
    /** Files without a modification detection code. Only their signature then shows that they are whole. */
    allowNoIntegrity: z.boolean().default(false),
  })
  .refine((pgp) => !pgp.allowNoIntegrity || pgp.verifyWith.length > 0, {
    ...fieldProblem('needs-verify-key'),
    path: ['allowNoIntegrity'],
  });
export type Pgp = z.infer<typeof pgpSchema>;

export const noPgp: Pgp = pgpSchema.parse({});

export const wrapsOutgoing = ({ encryptTo, signWith }: Pgp = noPgp): boolean =>
  encryptTo.length > 0 || Boolean(signWith);

export const unwrapsIncoming = ({ decryptWith, verifyWith }: Pgp = noPgp): boolean =>
  decryptWith.length > 0 || verifyWith.length > 0;

export const pgpExtensions = ['.pgp', '.gpg', '.asc'];

export const withoutPgpExtension = (name: string): string => name.replace(/(?<=[^./])\.(?:pgp|gpg|asc)$/i, '');

export const pgpKeyNeeds = {
  encryptTo: { kind: 'pgp', purpose: 'encrypt' },
  signWith: { kind: 'pgp', purpose: 'sign', needsPrivate: true },
  decryptWith: { kind: 'pgp', needsPrivate: true },
  verifyWith: { kind: 'pgp', purpose: 'sign' },
} satisfies Partial<Record<keyof Pgp, KeyNeed>>;
