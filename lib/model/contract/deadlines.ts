import * as z from 'zod';
import { deadlineRiskSchema, deadlineStateSchema } from '../deadline';
import { directionSchema, portIdSchema } from '../port';
import { instant, pageOf, paging, period, read } from './operation';

const deadlineViewSchema = z.object({
  portId: z.string(),
  name: z.string(),
  direction: directionSchema,
  dueAt: instant,
  state: deadlineStateSchema,
  /** Why it is at risk: its warning time has come, or a pause or a hold would outlast it. */
  risk: deadlineRiskSchema.nullable(),
  /** The due time before. Files count from then. */
  countsFrom: instant,
  mask: z.string(),
  atLeast: z.number(),
  /** Those that count so far, up to `atLeast`. */
  files: z.number(),
  /** When the last file that it needed came or went, if it is `met` or `late`. */
  metAt: instant.nullable(),
  /** It is the next of its deadline, or a miss that can still become late. */
  isOpen: z.boolean(),
});
export type DeadlineView = z.infer<typeof deadlineViewSchema>;

export const deadlineOperations = {
  /** Past due times and the next of each deadline, latest first. */
  listDeadlines: read(
    'viewer',
    z.strictObject({
      ...paging,
      ...period,
      portId: portIdSchema.optional(),
      state: deadlineStateSchema.optional(),
      /** Only those with `isOpen`. */
      open: z.boolean().optional(),
    }),
    pageOf(deadlineViewSchema),
  ),
};
