import * as z from 'zod';
import { agentSchema } from '../actor';
import { portIdSchema } from '../port';
import { change, instant, nothing, pageOf, paging, plainText, read } from './operation';

/** A link is this path and its secret, under the public URL. */
export const uploadLinkPrefix = '/upload/';
export const defaultLinkDays = 30;

const uploadLinkSchema = z.object({
  id: z.string(),
  portId: z.string(),
  /** Shown with each file that came through it, and never to whoever uploads. */
  name: z.string(),
  createdAt: instant,
  createdBy: agentSchema,
  expiresAt: instant,
  lastUsedAt: instant.nullable(),
  filesReceived: z.number(),
});
export type UploadLinkView = z.infer<typeof uploadLinkSchema>;

export const uploadLinkOperations = {
  listUploadLinks: read('viewer', z.strictObject({ ...paging, portId: portIdSchema }), pageOf(uploadLinkSchema)),
  /** Only this answer holds the URL. Without a name, the link is called by the start of its id. */
  createUploadLink: change(
    'operator',
    z.strictObject({ portId: portIdSchema, name: plainText.max(100).default(''), expiresAt: instant.optional() }),
    uploadLinkSchema.extend({ url: z.string() }),
  ),
  revokeUploadLink: change('operator', z.strictObject({ id: plainText.min(1).max(100) }), nothing),
};
