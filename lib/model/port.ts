import * as z from 'zod';
import { deadlinesSchema } from './deadline';
import { limits } from './limits';
import { nameTemplateSchema } from './name-template';
import { partnerSchema, prioritySchema } from './partner';
import { pgpSchema } from './pgp';
import type { Endpoint } from './port-types';
import { fieldProblem } from './problem';
import { scheduleSchema, secondsSchema, timeZoneSchema } from './schedule';
import { backoffPolicySchema } from './settings';

export const directions = ['send', 'receive'] as const;
export const directionSchema = z.enum(directions);
export type Direction = z.infer<typeof directionSchema>;

export const portIdSchema = z
  .string()
  .trim()
  .normalize('NFC')
  .min(1)
  .max(limits.portIdLength)
  // An id of dots alone would vanish from a URL.
  .refine((id) => /^[\p{L}\p{M}\p{N}._-]*$/u.test(id) && !/^\.+$/.test(id), fieldProblem('port-id'));

const emptyAsAbsent = (text: string | null | undefined): string | undefined => text || undefined;

const routeSchema = z.strictObject({
  mask: z.string().trim().max(500).nullish().overwrite(emptyAsAbsent),
  contains: z.string().trim().max(500).nullish().overwrite(emptyAsAbsent),
  to: z
    .array(portIdSchema)
    .min(1)
    .max(20)
    .overwrite((ids) => [...new Set(ids)]),
});
export const routesSchema = z.array(routeSchema).max(200);
export type Route = z.infer<typeof routeSchema>;

export const automationSchema = z
  .strictObject({
    send: z.enum(['immediate', 'scheduled', 'off']).default('immediate'),
    sendSchedule: scheduleSchema.nullable().default(null),
    receiveSchedule: scheduleSchema.nullable().default(null),
    retryIntervalSeconds: secondsSchema.default(300),
    maxAttempts: z.int().min(0).max(10_000).default(8),
    concurrency: z.int().min(1).max(limits.concurrency).nullable().default(null),
    timeoutSeconds: z.int().min(1).max(limits.timeoutSeconds).default(60),
    forwardTo: portIdSchema.nullable().default(null),
    routes: routesSchema.default([]),
    nameTemplate: nameTemplateSchema.nullable().default(null),
    /** For the dates in names. */
    timeZone: timeZoneSchema.default('UTC'),
    order: z.enum(['any', 'strict']).default('any'),
    /** Keeps contents for less time than the global setting does. 0 is not after delivery. */
    contentDays: z.int().min(0).max(36_500).nullable().default(null),
  })
  .refine((automation) => automation.send !== 'scheduled' || automation.sendSchedule !== null, {
    ...fieldProblem('required'),
    path: ['sendSchedule'],
  });
export type Automation = z.infer<typeof automationSchema>;

/** Limits that raise an alert when the port passes them. Null is no limit. */
export const alertLimitsSchema = z.strictObject({
  oldestUnsentSeconds: secondsSchema.nullable().default(null),
  sinceReceivedSeconds: secondsSchema.nullable().default(null),
});

/** All that is saved for a port, apart from its type's own settings. */
export const portOptionsSchema = z.strictObject({
  description: z.string().trim().max(2000).default(''),
  contact: z.string().trim().max(500).default(''),
  partner: partnerSchema.default(''),
  priority: prioritySchema.default('normal'),
  deadlines: deadlinesSchema.default([]),
  automation: automationSchema.prefault({}),
  backoffPolicy: backoffPolicySchema.partial().default({}),
  alertLimits: alertLimitsSchema.prefault({}),
  /** Absent on a port that has never used it. */
  pgp: pgpSchema.optional(),
});
export type PortOptions = z.infer<typeof portOptionsSchema>;

export type PortConfig = { id: string } & Endpoint & PortOptions;

/** The mount point that each of a port's local folders is on. */
export type Mounts = Partial<Record<Direction, string>>;

export type Hold = { from: number; until: number; reason: string };

export function isHeld(hold: Hold | null, now: number): hold is Hold {
  return hold !== null && hold.from <= now && now < hold.until;
}
