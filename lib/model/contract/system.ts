import * as z from 'zod';
import { proxyBypassSchema, proxySchema } from '../proxy';
import { globalSettingsSchema } from '../settings';
import { change, instant, nothing, read } from './operation';

const { backoffPolicy, retention, storage } = globalSettingsSchema.shape;

const samplesSchema = z.object({ portIds: z.array(z.string()), isPartnerUp: z.boolean() });

export const systemOperations = {
  getSettings: read('viewer', nothing, globalSettingsSchema),
  saveSettings: change(
    'admin',
    z.strictObject({
      backoffPolicy: backoffPolicy.partial().optional(),
      retention: retention.partial().optional(),
      storage: storage.partial().optional(),
      /** Empty, null and `none` remove it. */
      proxy: proxySchema.nullable().optional(),
      proxyBypass: proxyBypassSchema.optional(),
    }),
    globalSettingsSchema,
  ),
  /** What saving these periods would remove, a day later. */
  previewRetention: read(
    'admin',
    retention.partial(),
    z.object({ contents: z.number(), fileRecords: z.number(), logRows: z.number(), auditRows: z.number() }),
  ),
  getSystemStatus: read(
    'viewer',
    nothing,
    z.object({
      version: z.string(),
      instance: z.string(),
      database: z.enum(['sqlite', 'postgres']),
      /** The server's time, so that countdowns do not depend on the viewer's clock. */
      now: instant,
      disk: z.object({ freeBytes: z.number(), isLow: z.boolean() }),
      /** Set while this is a restored copy that no admin has released. No file moves meanwhile. */
      restored: z.object({ detectedAt: instant, unsentFiles: z.number() }).nullable(),
      /** After retention was lowered: the earlier periods, which apply until then. */
      retentionGrace: z.object({ retention, until: instant }).nullable(),
      instances: z.array(
        z.object({
          name: z.string(),
          version: z.string(),
          startedAt: instant,
          lastContactAt: instant,
          isLive: z.boolean(),
        }),
      ),
    }),
  ),
  /** `released` is false if nothing was waiting for it. */
  releaseRestore: change('admin', nothing, z.object({ released: z.boolean() })),
  getSamples: read('viewer', nothing, samplesSchema),
  addSamples: change('operator', nothing, samplesSchema),
  /** Switches the partner of the failing sample port off or on. */
  setSamplePartner: change('operator', z.strictObject({ isUp: z.boolean() }), samplesSchema),
  /** Refused while they hold undelivered files that are no samples, unless those are to be discarded. */
  removeSamples: change('operator', z.strictObject({ discardFiles: z.boolean().default(false) }), nothing),
};
