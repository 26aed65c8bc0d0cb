import * as z from 'zod';
import { agentSchema } from '../actor';
import { causeViewSchema } from '../cause';
import { partnerSchema } from '../partner';
import { directionSchema, portIdSchema } from '../port';
import { localeSchema } from '../settings';
import { change, csvFile, instant, pageOf, paging, period, plainText, read } from './operation';

/** `saved` is only found on incidents that were made from the backoff periods of version 0.1.0. */
const endReasonSchema = z.enum(['recovered', 'deleted', 'saved']);
export type IncidentEndReason = z.infer<typeof endReasonSchema>;

export const incidentSchema = z.object({
  id: z.number(),
  portId: z.string(),
  partner: z.string(),
  state: z.enum(['open', 'resolved']),
  /** The first failure. */
  startedAt: instant,
  /** When backoff began. */
  openedAt: instant,
  endedAt: instant.nullable(),
  endReason: endReasonSchema.nullable(),
  /** The directions that have yet to work again. */
  failing: z.array(directionSchema),
  cause: causeViewSchema,
  /** So far, while it is open. */
  durationSeconds: z.number(),
  /** The part of it in which backoff skipped the port. */
  pausedSeconds: z.number(),
  /** The part of it that was on hold, which is not downtime. */
  heldSeconds: z.number(),
  acknowledgedBy: agentSchema.nullable(),
  acknowledgedAt: instant.nullable(),
  note: z.string(),
});
export type IncidentView = z.infer<typeof incidentSchema>;

/** A period takes in every incident that overlaps it. */
const incidentFilter = z.strictObject({
  portId: portIdSchema.optional(),
  partner: partnerSchema.optional(),
  state: incidentSchema.shape.state.optional(),
  ...period,
});
const oneIncident = z.strictObject({ id: z.int().min(0) });

export const incidentOperations = {
  listIncidents: read('viewer', incidentFilter.extend(paging), pageOf(incidentSchema)),
  exportIncidents: read('viewer', incidentFilter, csvFile),
  /** Text to send to the partner, about an open incident. */
  getPartnerMessage: read(
    'viewer',
    oneIncident.extend({ locale: localeSchema.optional() }),
    z.object({ text: z.string() }),
  ),
  getIncident: read('viewer', oneIncident, incidentSchema),
  /** No save: backoff goes on. A second one takes the place of the first. */
  acknowledgeIncident: change(
    'operator',
    oneIncident.extend({ note: plainText.max(1000).default('') }),
    incidentSchema,
  ),
};
