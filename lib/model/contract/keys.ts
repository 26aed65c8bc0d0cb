import * as z from 'zod';
import { keyIdSchema, keyKinds } from '../key';
import { limits } from '../limits';
import { byteStream, change, instant, nothing, pageOf, paging, plainText, read, searchText } from './operation';

const keySchema = z.object({
  /** The fingerprint in hex, and so the same in every installation. */
  id: z.string(),
  name: z.string(),
  kind: z.enum(keyKinds),
  fingerprint: z.string(),
  /** The user ID, the certificate's subject or the comment. */
  subject: z.string(),
  algorithm: z.string(),
  hasPrivate: z.boolean(),
  canEncrypt: z.boolean(),
  canSign: z.boolean(),
  /** For PGP, when it can no longer do all that it was made for, which a subkey may decide. */
  expiresAt: instant.nullable(),
  createdAt: instant,
  /** The ids of the ports that name it. */
  usedBy: z.array(z.string()),
});
export type KeyView = z.infer<typeof keySchema>;

const oneKey = z.strictObject({ id: keyIdSchema });
const name = plainText.max(100);

export const keyOperations = {
  listKeys: read(
    'viewer',
    z.strictObject({ ...paging, kind: z.enum(keyKinds).optional(), search: searchText.optional() }),
    pageOf(keySchema),
  ),
  getKey: read('viewer', oneKey, keySchema),
  /** The kind is read from the contents. A key that is already here is updated, and keeps its private half. */
  importKey: change(
    'operator',
    z.strictObject({
      name: name.optional(),
      text: z.string().max(limits.keyBytes).optional(),
      /** For a binary file: DER, p7b, pfx, or a PGP key without armour. */
      base64: z
        .string()
        .max(limits.keyBytes * 1.5)
        .optional(),
      passphrase: z.string().max(4096).default(''),
    }),
    keySchema,
  ),
  generateKey: change(
    'operator',
    z.strictObject({
      name: name.min(1),
      kind: z.enum(keyKinds),
      /** Of RSA: 3072 for PGP and 2048 for a certificate, unless given. An SSH key is Ed25519. */
      bits: z.literal([2048, 3072, 4096]).optional(),
      /** Unless given, a certificate lasts three years, and a PGP key does not expire. */
      validDays: z.int().min(1).max(7300).optional(),
    }),
    keySchema,
  ),
  renameKey: change('operator', oneKey.extend({ name: name.min(1) }), keySchema),
  /** `der` is for a certificate only. */
  downloadPublicKey: read(
    'viewer',
    oneKey.extend({ format: z.enum(['text', 'der']).default('text') }),
    z.object({ name: z.string(), size: z.number(), body: byteStream }),
  ),
  deleteKey: change('operator', oneKey, nothing),
};
