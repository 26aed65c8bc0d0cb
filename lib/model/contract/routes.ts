import * as z from 'zod';
import { fileNameSchema } from '../file-name';
import { nameTemplateSchema } from '../name-template';
import { portIdSchema, routesSchema } from '../port';
import { portTypeSchema } from '../port-types';
import { headBytes } from '../routes';
import { timeZoneSchema } from '../schedule';
import { change, plainText, read, searchText } from './operation';
import { portViewSchema } from './port-view';

const flowPortSchema = z.object({
  id: z.string(),
  type: portTypeSchema,
  status: portViewSchema.shape.status.pick({ condition: true, instanceCount: true, policy: true, files: true }),
  /** Received files that fitted none of its routes. */
  unrouted: z.number(),
});
export type FlowPort = z.infer<typeof flowPortSchema>;

const flowLinkSchema = z.object({
  from: z.string(),
  to: z.string(),
  /** The conditions of each route that leads there. */
  routes: z.array(z.object({ mask: z.string().nullable(), contains: z.string().nullable() })),
  /** It is the source's `forwardTo`, and gets what fits no route. */
  isFallback: z.boolean(),
});
export type FlowLink = z.infer<typeof flowLinkSchema>;

/** `folder` is the subfolder that it would come from. */
const sample = { name: fileNameSchema, folder: plainText.max(1000).optional() };

/** `unrouted` is how many still fit no route. */
const routed = z.object({ routed: z.number(), unrouted: z.number() });

export const routeOperations = {
  /** `sourceId` gives one port's links, and `search` those with the text in either port's id. `isCut`: there are more. */
  getFlow: read(
    'viewer',
    z.strictObject({ sourceId: portIdSchema.optional(), search: searchText.optional() }),
    z.object({ ports: z.array(flowPortSchema), links: z.array(flowLinkSchema), isCut: z.boolean() }),
  ),
  /** Tries the saved routes or the given ones, on the samples or else the last files received. It tells of contents. */
  previewRoutes: read(
    'operator',
    z.strictObject({
      portId: portIdSchema,
      routes: routesSchema.optional(),
      forwardTo: portIdSchema.nullish(),
      samples: z
        .array(z.strictObject({ ...sample, text: z.string().max(headBytes).default('') }))
        .max(10)
        .optional(),
    }),
    z.object({
      files: z.array(
        z.object({
          fileId: z.string().nullable(),
          name: z.string(),
          folder: z.string().nullable(),
          /** False once the contents have expired. Then no `contains` fits. */
          hasContent: z.boolean(),
          /** The position of the route that fits, from 0. */
          route: z.number().nullable(),
          /** Each copy's port, and its name there. The name is null if that port takes no files. */
          copies: z.array(z.object({ portId: z.string(), name: z.string().nullable() })),
          unrouted: z.boolean(),
        }),
      ),
    }),
  ),
  /** The name that a file would get if it were queued now, under the saved template or the given one. */
  previewName: read(
    'viewer',
    z.strictObject({
      portId: portIdSchema,
      ...sample,
      nameTemplate: nameTemplateSchema.optional(),
      timeZone: timeZoneSchema.optional(),
    }),
    z.object({ name: z.string(), isTooLong: z.boolean() }),
  ),
  /** Takes an unrouted file through the routes as they are now. */
  routeFile: change('operator', z.strictObject({ id: z.uuid().toLowerCase() }), routed),
  routeFiles: change('operator', z.strictObject({ portId: portIdSchema }), routed),
};
