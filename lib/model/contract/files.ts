import { z } from 'zod';
import { agentSchema } from '../actor';
import { causeViewSchema } from '../cause';
import { fileNameSchema } from '../file-name';
import { directionSchema, portIdSchema } from '../port';
import {
  byteStream,
  change,
  counted,
  instant,
  nothing,
  pageOf,
  paging,
  period,
  plainText,
  read,
  searchText,
} from './operation';

export const fileStatusSchema = z.enum(['unsent', 'success', 'error', 'received']);
export type FileStatus = z.infer<typeof fileStatusSchema>;

export const fileViewSchema = z.object({
  id: z.string(),
  portId: z.string(),
  /** A received file in Error is one that could not be fetched. It has no contents. */
  direction: directionSchema,
  name: z.string(),
  size: z.number(),
  sha256: z.string(),
  status: fileStatusSchema,
  /** Those that it has lost. */
  attempts: z.number(),
  createdAt: instant,
  deliveredAt: instant.nullable(),
  cause: causeViewSchema.nullable(),
  /** Why an Unsent file waits. `behind` is an earlier file of the same name. */
  waiting: z
    .object({
      reason: z.enum(['sending', 'queued', 'behind', 'paused', 'held', 'retry', 'scheduled', 'off', 'restored']),
      until: instant.nullable(),
    })
    .nullable(),
  hasContent: z.boolean(),
  possibleDuplicate: z.boolean(),
  queuedBy: agentSchema,
  sentBy: agentSchema.nullable(),
  location: z.string().nullable(),
  reply: z.string().nullable(),
  /** The file that this one was forwarded or resent from. */
  origin: z.object({ kind: z.enum(['forward', 'resend']), fileId: z.string() }).nullable(),
});
export type FileView = z.infer<typeof fileViewSchema>;

const oneFile = z.strictObject({ id: z.uuid().toLowerCase() });

/** `search` finds names that start with or contain the text, in any letter case, or the file with that id. */
const fileFilter = z.strictObject({
  portId: portIdSchema.optional(),
  status: fileStatusSchema.optional(),
  search: searchText.optional(),
  ...period,
});

const selection = fileFilter.extend({
  portId: portIdSchema,
  fileIds: z.array(z.uuid().toLowerCase()).max(10_000).optional(),
});

export const fileOperations = {
  listFiles: read('viewer', fileFilter.extend(paging), pageOf(fileViewSchema)),
  /** Its tries are in the transaction log, by `fileId`. */
  getFile: read(
    'viewer',
    oneFile,
    fileViewSchema.extend({ source: fileViewSchema.nullable(), copies: z.array(fileViewSchema) }),
  ),
  queueFile: change(
    'operator',
    z.strictObject({
      portId: portIdSchema,
      name: fileNameSchema,
      body: byteStream,
      /** The announced length, so that a file past the limit is refused before it is read. */
      size: z.int().min(0).optional(),
      idempotencyKey: plainText.min(1).max(255).optional(),
    }),
    fileViewSchema,
  ),
  downloadFile: change('operator', oneFile, z.object({ name: z.string(), size: z.number(), body: byteStream })),
  requeueFile: change('operator', oneFile, fileViewSchema),
  /** Answers with the new file. */
  resendFile: change('operator', oneFile, fileViewSchema),
  deleteFile: change('operator', oneFile, nothing),
  requeueFiles: change('operator', selection, counted),
  deleteFiles: change('operator', selection, counted),
};
