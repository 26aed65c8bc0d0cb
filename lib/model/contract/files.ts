import * as z from 'zod';
import { agentSchema } from '../actor';
import { causeViewSchema } from '../cause';
import { fileNameSchema } from '../file-name';
import { limits } from '../limits';
import { directionSchema, portIdSchema } from '../port';
import { as2MessageSchema } from './as2';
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
  portFilter,
  read,
  searchText,
} from './operation';
import { fileCountsSchema } from './port-view';

export const fileStatusSchema = z.enum(['unsent', 'success', 'error', 'received']);
export type FileStatus = z.infer<typeof fileStatusSchema>;

export const fileViewSchema = z.object({
  id: z.string(),
  portId: z.string(),
  /** A received file in Error is one that could not be fetched. It has no contents. */
  direction: directionSchema,
  name: z.string(),
  /** The name that it came with, where a template made `name`. */
  originalName: z.string().nullable(),
  /** The subfolder of the source that it came from. */
  folder: z.string().nullable(),
  /** It was received, and fitted none of its port's routes. */
  unrouted: z.boolean(),
  size: z.number(),
  sha256: z.string(),
  status: fileStatusSchema,
  /** Those that it has lost. */
  attempts: z.number(),
  createdAt: instant,
  deliveredAt: instant.nullable(),
  cause: causeViewSchema.nullable(),
  /** Why an Unsent file waits. `behind` is an earlier file of its name, the file that it marks, or strict order. */
  waiting: z
    .object({
      reason: z.enum([
        'sending',
        'queued',
        'behind',
        'paused',
        'held',
        'retry',
        'scheduled',
        'off',
        'incomplete',
        'restored',
        'name-taken',
        'receipt',
        'login',
      ]),
      until: instant.nullable(),
      /** The file that must go first. */
      blocker: z.object({ id: z.string(), name: z.string() }).optional(),
    })
    .nullable(),
  hasContent: z.boolean(),
  possibleDuplicate: z.boolean(),
  queuedBy: agentSchema,
  sentBy: agentSchema.nullable(),
  location: z.string().nullable(),
  reply: z.string().nullable(),
  /** What the partner gave no way to check: that the name was free, or that the stored size is right. */
  unchecked: z.array(z.enum(['name', 'size', 'encoding'])),
  /** The file that this one was forwarded or resent from. */
  origin: z.object({ kind: z.enum(['forward', 'resend']), fileId: z.string() }).nullable(),
});
export type FileView = z.infer<typeof fileViewSchema>;

const oneFile = z.strictObject({ id: z.uuid().toLowerCase() });

/**
 * `broad`: a name has each word of `search`, and a file was created or delivered in the period. `strict`: a name has
 * the very text, and the file was created in the period.
 */
const matchSchema = z.enum(['broad', 'strict']);
export type FileMatch = z.infer<typeof matchSchema>;

/** `search` ignores letter case, and also finds the file with that id. */
const fileFilter = z.strictObject({
  ...portFilter,
  status: fileStatusSchema.optional(),
  unrouted: z.boolean().optional(),
  search: searchText.optional(),
  ...period,
  match: matchSchema.default('broad'),
});
const fileIds = z.array(z.uuid().toLowerCase()).max(limits.chosenFiles);
const narrowing = {
  fileIds: fileIds.optional(),
  exceptFileIds: fileIds.optional(),
  /** Leaves out the files that came after the choice was made. */
  createdUntil: instant.optional(),
};
/** A change reaches one port, and takes the narrower reading of a filter unless it is told otherwise. */
const selection = fileFilter
  .omit({ port: true })
  .extend({ ...narrowing, portId: portIdSchema, match: matchSchema.default('strict') });

export const fileOperations = {
  listFiles: read('viewer', fileFilter.extend(paging), pageOf(fileViewSchema)),
  countFiles: read('viewer', fileFilter.extend(narrowing), fileCountsSchema),
  /** Its tries are in the transaction log, by `fileId`. */
  getFile: read(
    'viewer',
    oneFile,
    fileViewSchema.extend({
      source: fileViewSchema.nullable(),
      copies: z.array(fileViewSchema),
      as2: as2MessageSchema.nullable(),
    }),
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
  /** Refuses as a download would. */
  checkDownload: read('operator', oneFile, nothing),
  /** A file that is sent by hand ends the port's backoff. `following` is how many others then go by themselves. */
  previewSend: read('operator', z.strictObject({ portId: portIdSchema, fileIds }), z.object({ following: z.number() })),
  /** Without `force` it is refused when a later file of the same name has, or may have, been delivered. */
  requeueFile: change('operator', oneFile.extend({ force: z.boolean().default(false) }), fileViewSchema),
  /** An Unsent file becomes Error. Under strict order, one in Error stops holding up the rest. */
  setFileAside: change('operator', oneFile, fileViewSchema),
  /** Answers with the new file. */
  resendFile: change('operator', oneFile, fileViewSchema),
  deleteFile: change('operator', oneFile, nothing),
  /** `superseded` is how many were left in Error, since a later file of the same name has been delivered. */
  requeueFiles: change('operator', selection, counted.extend({ superseded: z.number() })),
  /** `freedMarkers` wait for these files, and would be sent without them. The first ten are named. */
  previewFileDeletion: read(
    'operator',
    selection,
    z.object({ counts: fileCountsSchema, freedMarkers: z.object({ count: z.number(), names: z.array(z.string()) }) }),
  ),
  /** With `expected`, from `countFiles`, nothing is deleted if a status now has more files than that. */
  deleteFiles: change('operator', selection.extend({ expected: fileCountsSchema.optional() }), counted),
};
