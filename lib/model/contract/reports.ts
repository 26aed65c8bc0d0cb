import * as z from 'zod';
import { partnerSchema } from '../partner';
import { portIdSchema } from '../port';
import { csvFile, instant, pageOf, paging, period, read } from './operation';

const reportRowSchema = z.object({
  /** Empty for a port that has none, which gets a row of its own. */
  partner: z.string(),
  /** Null in a row that sums a partner's ports. */
  portId: z.string().nullable(),
  ports: z.number(),
  /** The share of its ports' time that was not downtime, from 0 to 1. */
  availability: z.number(),
  /** Summed over its ports. */
  downtimeSeconds: z.number(),
  incidents: z.number(),
  filesSent: z.number(),
  filesReceived: z.number(),
  /** From queueing to delivery, within 5%. Null when nothing was sent. */
  medianDelaySeconds: z.number().nullable(),
  p95DelaySeconds: z.number().nullable(),
  deadlinesMet: z.number(),
  /** With those that were met late. */
  deadlinesMissed: z.number(),
});
export type ReportRow = z.infer<typeof reportRowSchema>;

/** Without a period, the last 30 days. */
const reportFilter = z.strictObject({
  ...period,
  partner: partnerSchema.optional(),
  portId: portIdSchema.optional(),
  /** Part of a row's name. */
  search: partnerSchema.optional(),
  /** With `partner`: a row for each of its ports. */
  byPort: z.boolean().default(false),
});

/** Fewer than other lists have, since each row may sum many ports. */
export const reportPageRows = 25;

export const availabilityDays = 90;

const span = z.object({ from: instant, until: instant });

export const reportOperations = {
  /** By name. The answer's period is the part of the one asked for that records cover. */
  getPartnerReport: read(
    'viewer',
    reportFilter.extend({ ...paging, limit: paging.limit.unwrap().default(reportPageRows) }),
    pageOf(reportRowSchema).extend(span.shape),
  ),
  exportPartnerReport: read('viewer', reportFilter, csvFile),
  /** The last 90 days, or as much of them as the port has existed and records cover. */
  getAvailability: read(
    'viewer',
    z.strictObject({ portId: portIdSchema }),
    span.extend({
      availability: z.number(),
      downtime: z.array(span),
      /** The last run that worked, or the last file that came. */
      lastSuccessAt: instant.nullable(),
    }),
  ),
};
