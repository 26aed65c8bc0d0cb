import { z } from 'zod';
import { partnerSchema } from './partner';
import { fieldProblem } from './problem';
import { cronSchema, timeZoneSchema } from './schedule';

const mostWarnSeconds = 7 * 86_400;

const deadlineSchema = z.strictObject({
  /** Tells a port's deadlines apart, also from one save to the next. */
  name: partnerSchema.min(1).max(100),
  direction: z.enum(['send', 'receive']),
  cron: cronSchema.refine((cron) => cron.split(' ').length <= 6, fieldProblem('cron')),
  timeZone: timeZoneSchema.default('UTC'),
  /** Days in `timeZone` on which nothing is due. */
  skipDates: z
    .array(z.string().trim().pipe(z.iso.date()))
    .max(1000)
    .overwrite((dates) => [...new Set(dates)].sort())
    .default([]),
  mask: z
    .string()
    .trim()
    .max(500)
    .overwrite((mask) => mask || '*')
    .default('*'),
  atLeast: z.int().min(0).max(1_000_000).default(1),
  warnSeconds: z.int().min(0).max(mostWarnSeconds).default(3600),
});
export type Deadline = z.infer<typeof deadlineSchema>;

export const deadlinesSchema = z.array(deadlineSchema).max(20);
