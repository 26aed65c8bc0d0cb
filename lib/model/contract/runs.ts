import * as z from 'zod';
import { causeViewSchema } from '../cause';
import { portIdSchema } from '../port';
import { change, instant, read } from './operation';

/** `skip` records the files now at the source as taken, and fetches none. */
const runKindSchema = z.enum(['send', 'receive', 'skip']);
export type RunKind = z.infer<typeof runKindSchema>;

const runViewSchema = z.object({
  id: z.number(),
  portId: z.string(),
  kind: runKindSchema,
  state: z.enum(['waiting', 'running', 'done']),
  requestedAt: instant,
  succeeded: z.number(),
  failed: z.number(),
  cause: causeViewSchema.optional(),
});
export type RunView = z.infer<typeof runViewSchema>;

const runRequest = z.strictObject({
  portId: portIdSchema,
  /** Answer when the run has ended, not when it is stored. */
  wait: z.boolean().default(true),
});

export const runOperations = {
  /** With no `fileIds`, or none in it, every Unsent file. */
  sendFiles: change(
    'operator',
    runRequest.extend({
      fileIds: z.array(z.uuid().toLowerCase()).max(10_000).optional(),
      /** Leaves the files that Scheduled Send keeps for later. If that is all of them, the oldest goes. */
      dueOnly: z.boolean().default(false),
    }),
    runViewSchema,
  ),
  receiveFiles: change('operator', runRequest, runViewSchema),
  skipExistingFiles: change('operator', runRequest, runViewSchema),
  getRun: read('viewer', z.strictObject({ id: z.int().min(0) }), runViewSchema),
};
