import * as z from 'zod';
import { causeCodes, causeViewSchema, stages } from '../cause';
import { partnerSchema, prioritySchema } from '../partner';
import { portIdSchema } from '../port';
import { portTypeSchema } from '../port-types';
import { incidentSchema } from './incidents';
import { change, counted, csvFile, instant, nothing, pageOf, paging, plainText, read, searchText } from './operation';
import { portStateSchema, portViewSchema } from './port-view';

/** Merged into what is saved, field by field, and then checked whole. Null unsets a field; `headers` is replaced whole. */
const patch = z.record(z.string(), z.unknown());

const portPatch = {
  settings: patch.optional(),
  automation: patch.optional(),
  backoffPolicy: patch.optional(),
  alertLimits: patch.optional(),
  /** Null switches all of it off. */
  pgp: patch.nullish(),
  description: z.string().nullish(),
  contact: z.string().nullish(),
  partner: z.string().nullish(),
  priority: prioritySchema.nullish(),
  /** Replaced whole. */
  deadlines: z.array(patch).nullish(),
};

const newPort = z.strictObject({ id: portIdSchema, type: portTypeSchema, ...portPatch });
const onePort = z.strictObject({ id: portIdSchema });
const manyPorts = z.strictObject({ ids: z.array(portIdSchema).min(1).max(10_000) });
const hold = { from: instant.optional(), until: instant, reason: z.string().trim().min(1).max(500) };

export const portOperations = {
  listPorts: read(
    'viewer',
    z.strictObject({
      ...paging,
      /** `failing` is below the threshold, and `incomplete` has `missingSettings`. `search` looks for each word in the id, host, partner, description and folders. */
      state: z.enum([...portStateSchema.options, 'failing', 'incomplete']).optional(),
      type: portTypeSchema.optional(),
      /** The whole name, in any letter case. */
      partner: partnerSchema.optional(),
      priority: prioritySchema.optional(),
      /** `partner` is by partner's name, with the ports that have none last, and then newest first. */
      order: z.enum(['newest', 'partner']).default('newest'),
      search: searchText.optional(),
      /** The `id` of a group from `listBackoffGroups`. */
      group: searchText.optional(),
    }),
    pageOf(portViewSchema),
  ),
  listPartners: read(
    'viewer',
    nothing,
    z.object({ items: z.array(z.object({ name: z.string(), ports: z.number() })) }),
  ),
  /** The ports that need a person: missed deadlines, those at risk, critical ports, then the longest wait. */
  listAttention: read(
    'viewer',
    z.strictObject({ limit: paging.limit }),
    z.object({
      items: z.array(z.object({ port: portViewSchema, incident: incidentSchema.nullable() })),
      total: z.number(),
    }),
  ),
  getPort: read('viewer', onePort, portViewSchema),
  createPort: change('operator', newPort, portViewSchema),
  /** With `revision`, a save on top of someone else's is a conflict. */
  savePort: change(
    'operator',
    onePort.extend({ ...portPatch, type: portTypeSchema.optional(), revision: z.int().optional() }),
    portViewSchema,
  ),
  /** What deleting the port would discard, how many files would stay as proof, and which ports prevent it. */
  previewPortDeletion: read(
    'operator',
    onePort,
    z.object({
      unsent: z.number(),
      error: z.number(),
      uncollected: z.number(),
      kept: z.number(),
      forwarders: z.array(z.string()),
    }),
  ),
  deletePort: change('operator', onePort.extend({ discardFiles: z.boolean().default(false) }), nothing),
  /** The copy has the secrets too, and receiving off, so that it takes no file meant for the original. */
  duplicatePort: change('operator', onePort.extend({ newId: portIdSchema }), portViewSchema),
  /** Tests the saved port, that port with unsaved edits, or (with `type`) a port that does not exist yet. */
  testPort: change(
    'operator',
    z.strictObject({ id: portIdSchema.optional(), type: portTypeSchema.optional(), settings: patch.optional() }),
    z.object({
      ok: z.boolean(),
      cause: causeViewSchema.optional(),
      /** What did not fail the test, but may spoil a transfer. */
      hints: z.array(z.string()).optional(),
      stages: z.array(
        z.object({
          stage: z.enum(stages),
          /** `not-checked`: the server's answers show neither that it works nor that it fails. */
          result: z.enum(['passed', 'failed', 'not-checked', 'not-reached']),
          /** What the server answered at a stage that was not checked. */
          detail: z.string().optional(),
        }),
      ),
    }),
  ),
  /** What a receive would take now. `files` is null, with a cause, if the source could not be listed. */
  countSourceFiles: change(
    'operator',
    onePort,
    z.object({
      files: z.object({ count: z.number(), bytes: z.number(), oldestAt: instant.nullable() }).nullable(),
      cause: causeViewSchema.optional(),
    }),
  ),
  /** Adds the fingerprint, which is a save. */
  trustHostKey: change('operator', onePort.extend({ fingerprint: z.string().max(200) }), portViewSchema),
  /** Adds the certificate, in PEM, to `caCertificate`, which is a save. */
  trustCertificate: change('operator', onePort.extend({ certificate: z.string().max(65_536) }), portViewSchema),
  /** Saves a new key pair on an SFTP port. The private half is never shown. */
  generatePortKey: change('operator', onePort, portViewSchema),
  holdPort: change('operator', onePort.extend(hold), portViewSchema),
  liftHold: change('operator', onePort, portViewSchema),
  holdPorts: change('operator', manyPorts.extend(hold), counted),
  /** Counts the ports that had a hold. */
  liftHolds: change('operator', manyPorts, counted),
  /** Ports in backoff by host and diagnosis, largest group first. A group names at most 20 of its ports. */
  listBackoffGroups: read(
    'viewer',
    nothing,
    z.object({
      groups: z.array(
        z.object({
          id: z.string(),
          host: z.string(),
          cause: causeViewSchema,
          portCount: z.number(),
          filesWaiting: z.number(),
          ports: z.array(portViewSchema),
        }),
      ),
      groupCount: z.number(),
    }),
  ),
  /** Starts a manual run, in the direction that failed, on each port chosen. It sends what is due, or else one file. */
  retryPorts: change(
    'operator',
    z.strictObject({
      ids: z.array(portIdSchema).max(10_000).default([]),
      groupIds: z.array(searchText).max(1000).default([]),
      exceptIds: z.array(portIdSchema).max(10_000).default([]),
      /** Every group with this host and code. */
      groups: z
        .array(z.strictObject({ host: plainText, causeCode: z.enum(causeCodes) }))
        .max(1000)
        .default([]),
    }),
    counted,
  ),
  exportPorts: read(
    'operator',
    z.strictObject({ ids: z.array(portIdSchema).optional() }),
    z.object({ ports: z.array(z.record(z.string(), z.unknown())) }),
  ),
  getImportTemplate: read('operator', nothing, csvFile),
  /** `text` is an exported file, or a spreadsheet. All of it is applied or none; a port that it leaves unchanged is not saved. */
  importPorts: change(
    'operator',
    z.strictObject({
      text: z.string(),
      format: z.enum(['json', 'csv']).default('json'),
      /** For CSV: `HEADING=FIELD`, or `HEADING=` to leave a column out. `#3` stands for the third heading. */
      columns: z.array(plainText.max(300)).max(500).default([]),
      /** For CSV: answers with `columns` alone, and changes nothing. */
      columnsOnly: z.boolean().default(false),
      /** Puts the ports that it creates on hold, for a year. */
      hold: z.boolean().default(false),
      preview: z.boolean().default(false),
      /** From a preview. If one of the file's ports has been saved since, the import is a conflict. */
      revision: z.string().max(100).optional(),
    }),
    z.object({
      applied: z.boolean(),
      /** Of a CSV file. `field` is empty for a column that is left out, and null for one that is not understood. */
      columns: z.array(z.object({ heading: z.string(), field: z.string().nullable() })).optional(),
      revision: z.string(),
      ports: z.array(
        z.object({
          id: z.string(),
          /** In a CSV file, as a spreadsheet numbers it. */
          row: z.number().optional(),
          action: z.enum(['create', 'update', 'unchanged', 'invalid']),
          changes: z.array(z.object({ path: z.string(), from: z.unknown(), to: z.unknown() })),
          /** What the port will lack. It does not run until these are filled. */
          missingSettings: z.array(z.string()),
          /** Whether it lacks anything. */
          needsSecret: z.boolean(),
          /** Its first receive schedule is switched on, and will take all that is at the source. */
          startsReceiving: z.boolean(),
          problems: z.record(z.string(), z.string()),
        }),
      ),
    }),
  ),
};
