import * as z from 'zod';
import { causeViewSchema } from '../cause';
import { deadlineStateSchema, deadlinesSchema } from '../deadline';
import { leftOutSchema } from '../left-out';
import { prioritySchema } from '../partner';
import { type Pgp, pgpSchema } from '../pgp';
import { type Automation, alertLimitsSchema, automationSchema, directionSchema } from '../port';
import { portTypeSchema } from '../port-types';
import { backoffPolicySchema } from '../settings';
import { instant } from './operation';

export const cycleResultSchema = z.enum(['success', 'partial', 'failed']);

const directionStatusSchema = z.object({
  /** Of the last automated run that really took place. */
  lastResult: cycleResultSchema.nullable(),
  lastRunAt: instant.nullable(),
  nextRunAt: instant.nullable(),
  /** The cause of the last automated run's failure, with the partner's Retry-After if it gave one. */
  lastCause: causeViewSchema.nullable(),
  /** A manual run that came after the last automated one. */
  manualRun: z.object({ result: cycleResultSchema, at: instant }).nullable(),
  /** The other direction's login was refused, and only that one runs until a login works. */
  waitsForLogin: z.boolean(),
  isRunning: z.boolean(),
  /** Failed cycles in a row that count towards the next pause: "Failing, 2 of 3". */
  failures: z.number(),
});

const backoffRowSchema = z.object({
  instance: z.string(),
  failures: z.number(),
  /** Null while the port is in backoff but no longer skipped. */
  resumeAt: instant.nullable(),
  /** `resumeAt`, or the end of a hold that covers it. */
  skippedUntil: instant.nullable(),
  cause: causeViewSchema,
  direction: directionSchema,
  since: instant,
  /** Pauses so far, the current one included. */
  pauses: z.number(),
  nextPauseSeconds: z.number(),
});

export const fileCountsSchema = z.object({
  unsent: z.number(),
  success: z.number(),
  error: z.number(),
  received: z.number(),
});

export type FileCounts = z.infer<typeof fileCountsSchema>;

const trouble = { direction: directionSchema, cause: causeViewSchema.nullable(), nextRunAt: instant.nullable() };

/** What the status comes down to, as the console shows it. */
const conditionSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('held'), until: instant, isInBackoff: z.boolean() }),
  /** In backoff. `instances` is how many of them skip the port, which may be none. */
  z.object({ kind: z.literal('paused'), instances: z.number(), ...trouble }),
  z.object({ kind: z.literal('failing'), failures: z.number(), ...trouble }),
  z.object({ kind: z.enum(['incomplete', 'running', 'idle']) }),
]);

export type ConditionView = z.infer<typeof conditionSchema>;

export const portStateSchema = z.enum(['paused', 'held', 'running', 'idle']);

export const portViewSchema = z.object({
  id: z.string(),
  type: portTypeSchema,
  /** Without secrets. Header values and a URL's secret parts read as `********`; sent back so, they are kept. A viewer gets only a URL's scheme and host. */
  settings: z.record(z.string(), z.unknown()),
  /** The secrets that are set, by dotted path, such as `password` or `auth.token`. */
  secretsSet: z.array(z.string()),
  /** How often each secret, URL or header has changed, by dotted path. It tells of a change that a mask hides. */
  secretChanges: z.record(z.string(), z.number()),
  /** The public half of an SFTP port's key. */
  publicKey: z.string().nullable(),
  host: z.string(),
  canSend: z.boolean(),
  canReceive: z.boolean(),
  description: z.string(),
  contact: z.string(),
  partner: z.string(),
  priority: prioritySchema,
  deadlines: deadlinesSchema,
  automation: automationSchema as z.ZodType<Automation>,
  backoffPolicy: backoffPolicySchema.partial(),
  alertLimits: alertLimitsSchema,
  pgp: (pgpSchema as z.ZodType<Pgp>).optional(),
  /** Goes up with each save. */
  revision: z.number(),
  isSample: z.boolean(),
  createdAt: instant,
  /** When each interval schedule was set, which its runs count from. */
  scheduleAnchors: z.object({ send: instant, receive: instant }),
  status: z.object({
    state: portStateSchema,
    condition: conditionSchema,
    /** The last send failed, and tried only this file. Setting it aside may free the port. */
    loneFile: z.object({ id: z.string(), name: z.string() }).nullable(),
    /** Under strict order, the file that has failed or cannot go, while others wait for it. */
    blocker: z.object({ id: z.string(), name: z.string(), status: z.enum(['unsent', 'error']) }).nullable(),
    /** The dotted paths that an import left blank. Until they are filled the port does not run. */
    missingSettings: z.array(z.string()),
    send: directionStatusSchema,
    receive: directionStatusSchema.extend({ leftOut: leftOutSchema }),
    backoff: z.array(backoffRowSchema),
    /** Live instances: "Paused on 1 of 3 instances". */
    instanceCount: z.number(),
    /** The global policy with this port's overrides. */
    policy: backoffPolicySchema,
    files: fileCountsSchema,
    oldestUnsentAt: instant.nullable(),
    lastReceivedAt: instant.nullable(),
    /** Each deadline's next due time unless that is met, and the misses that can still become late. Soonest first. */
    unmetDeadlines: z.array(
      z.object({ name: z.string(), direction: directionSchema, state: deadlineStateSchema, dueAt: instant }),
    ),
    /** The next run that this deadline gives the port during its pause. */
    earlyRun: z.object({ at: instant, deadline: z.string() }).nullable(),
    /** A hold that is under way or still to come. */
    hold: z.object({ from: instant, until: instant, reason: z.string() }).nullable(),
  }),
});
export type PortView = z.infer<typeof portViewSchema>;
