import * as z from 'zod';
import { agentSchema } from '../actor';
import { causeViewSchema } from '../cause';
import { backoffEndReasons, logLevels } from '../log-entry';
import { directionSchema, portIdSchema } from '../port';
import { csvFile, instant, nothing, pageOf, paging, period, portFilter, read, searchText } from './operation';
import { cycleResultSchema, fileCountsSchema } from './port-view';

const logFilter = { ...portFilter, search: searchText.optional(), ...period };
const applicationFilter = z.strictObject({ ...logFilter, level: z.enum(logLevels).optional() });
const transactionFilter = z.strictObject({
  ...logFilter,
  direction: directionSchema.optional(),
  result: z.enum(['success', 'failed']).optional(),
  fileId: z.uuid().toLowerCase().optional(),
});
const auditFilter = z.strictObject(logFilter);

const logRow = { id: z.number(), at: instant, portId: z.string().nullable(), message: z.string() };

export const activityOperations = {
  listApplicationLog: read(
    'viewer',
    applicationFilter.extend(paging),
    pageOf(
      z.object({
        ...logRow,
        level: z.enum(logLevels),
        instance: z.string(),
        code: z.string(),
        cause: causeViewSchema.nullable(),
      }),
    ),
  ),
  listTransactionLog: read(
    'viewer',
    transactionFilter.extend(paging),
    pageOf(
      z.object({
        ...logRow,
        instance: z.string(),
        direction: directionSchema,
        result: z.enum(['success', 'failed']),
        /** Null for a connection fault, which is no file's try. */
        fileId: z.string().nullable(),
        fileName: z.string().nullable(),
        cause: causeViewSchema.nullable(),
        by: agentSchema,
      }),
    ),
  ),
  listAuditLog: read(
    'viewer',
    auditFilter.extend(paging),
    pageOf(
      z.object({
        ...logRow,
        action: z.string(),
        by: agentSchema,
        /** Those that were deleted together. */
        files: z.array(z.object({ id: z.string(), name: z.string() })),
      }),
    ),
  ),
  exportApplicationLog: read('viewer', applicationFilter, csvFile),
  exportTransactionLog: read('viewer', transactionFilter, csvFile),
  exportAuditLog: read('viewer', auditFilter, csvFile),
  /** Successful cycles that follow each other within an hour share a row; `cycles` says how many. */
  listCycles: read(
    'viewer',
    z.strictObject({ portId: portIdSchema, ...paging }),
    pageOf(
      z.object({
        id: z.number(),
        instance: z.string(),
        direction: directionSchema,
        by: agentSchema,
        startedAt: instant,
        endedAt: instant,
        result: cycleResultSchema,
        cycles: z.number(),
        succeeded: z.number(),
        failed: z.number(),
        cause: causeViewSchema.nullable(),
      }),
    ),
  ),
  listBackoffPeriods: read(
    'viewer',
    z.strictObject({ portId: portIdSchema, ...paging }),
    pageOf(
      z.object({
        id: z.number(),
        startedAt: instant,
        endedAt: instant.nullable(),
        pauses: z.number(),
        cause: causeViewSchema,
        endReason: z.enum(backoffEndReasons).nullable(),
        endedBy: agentSchema.nullable(),
        filesWaited: z.number().nullable(),
      }),
    ),
  ),
  getKeyMetrics: read(
    'viewer',
    nothing,
    z.object({
      ports: z.object({ total: z.number(), inBackoff: z.number(), failing: z.number(), held: z.number() }),
      files: fileCountsSchema,
      oldestUnsentAt: instant.nullable(),
      last24Hours: z.object({ sent: z.number(), failed: z.number(), received: z.number() }),
    }),
  ),
  /** A point for each hour, oldest first. `failed` counts failed tries. */
  getHistory: read(
    'viewer',
    z.strictObject({ range: z.enum(['24h', '7d']).default('24h') }),
    z.object({
      points: z.array(
        z.object({
          at: instant,
          sent: z.number(),
          failed: z.number(),
          received: z.number(),
          /** The Unsent files at the hour's end, and the most that there were during it. */
          backlog: z.number(),
          peakBacklog: z.number(),
        }),
      ),
    }),
  ),
};
