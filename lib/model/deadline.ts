import * as z from 'zod';
import { partnerSchema } from './partner';
import { fieldProblem } from './problem';
import { cronSchema, timeZoneSchema } from './schedule';

const mostWarnSeconds = 7 * 86_400;
export const mostDeadlines = 20;

export const deadlineSchema = z
  .strictObject({
    /** Tells a port's deadlines apart, also from one save to the next. */
    name: partnerSchema.min(1).max(100),
    direction: z.enum(['send', 'receive']),
    cron: cronSchema,
    timeZone: timeZoneSchema.default('UTC'),
    /** Days in `timeZone` on which nothing is due. */
    skipDates: z
      .array(
        z
          .string()
          .trim()
          .refine((date) => z.iso.date().safeParse(date).success, fieldProblem('deadline-date')),
      )
      .max(1000)
      .overwrite((dates) => [...new Set(dates)].sort())
      .default([]),
    mask: z
      .string()
      .trim()
      .max(500)
      .overwrite((mask) => mask || '*')
      .refine((mask) => !/\p{Cc}/u.test(mask), fieldProblem('control-character'))
      .default('*'),
    /** With 0, a sending deadline asks only that no matching file waits. */
    atLeast: z.int().min(0).max(1_000_000).default(1),
    warnSeconds: z.int().min(0).max(mostWarnSeconds).default(3600),
  })
  .refine(({ direction, atLeast }) => direction === 'send' || atLeast > 0, {
    ...fieldProblem('number-small', { limit: 1 }),
    path: ['atLeast'],
  });
export type Deadline = z.infer<typeof deadlineSchema>;

export const deadlinesSchema = z
  .array(deadlineSchema)
  .max(mostDeadlines)
  .superRefine((deadlines, context) => {
    for (const [index, { name }] of deadlines.entries()) {
      if (deadlines.findIndex((other) => other.name === name) < index)
        context.addIssue({ code: 'custom', path: [index, 'name'], ...fieldProblem('deadline-name-repeated') });
    }
  });

export const deadlineStateSchema = z.enum(['waiting', 'met', 'at-risk', 'missed', 'late']);
export type DeadlineState = z.infer<typeof deadlineStateSchema>;

/** `time`: the warning time has come. `pause` and `hold`: that would outlast the due time. */
export const deadlineRiskSchema = z.enum(['time', 'pause', 'hold']);
export type DeadlineRisk = z.infer<typeof deadlineRiskSchema>;

/** A due time that is not met so far. */
export type UnmetDeadline = Pick<Deadline, 'name' | 'direction'> & {
  state: DeadlineState;
  warnAt: number;
  dueAt: number;
};

export type DeadlineEvent = Pick<Deadline, 'name' | 'direction' | 'mask' | 'atLeast'> & { dueAt: number } & (
    | { event: 'deadline.at-risk'; risk: DeadlineRisk }
    | { event: 'deadline.missed' }
    | { event: 'deadline.late'; metAt: number }
  );
