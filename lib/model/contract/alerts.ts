import * as z from 'zod';
import { alertEvents } from '../alert';
import { partnerSchema, prioritySchema } from '../partner';
import { localeSchema } from '../settings';
import { change, instant, nothing, pageOf, read } from './operation';

export const channelTypes = ['email', 'webhook', 'slack', 'teams', 'dingtalk', 'wecom', 'feishu'] as const;
export type ChannelType = (typeof channelTypes)[number];

const smtpSchema = z.strictObject({
  host: z.string().trim().min(1).max(255),
  /** 587, or 465 with implicit TLS. */
  tcpPort: z.int().min(1).max(65_535).optional(),
  /** STARTTLS, unless the host is an `smtps://` address. */
  tls: z.enum(['starttls', 'implicit', 'none']).optional(),
  username: z.string().trim().max(255).default(''),
  /** Write-only. Left out of a save, it is kept. */
  password: z.string().max(1024).optional(),
  caCertificate: z.string().trim().max(65_536).default(''),
  from: z.string().trim().min(1).max(320),
  to: z.array(z.string().trim().min(1).max(320)).min(1).max(50),
});

function listOf<Item extends z.ZodType>(item: Item, most: number): z.ZodArray<Item> {
  return z
    .array(item)
    .max(most)
    .overwrite((items) => [...new Set(items)]);
}

/** An alert must fit each list that is not empty. */
const filterSchema = z.strictObject({
  partners: listOf(partnerSchema.min(1), 1000),
  priorities: listOf(prioritySchema, 100),
  events: listOf(z.enum(alertEvents), 100),
});
export type ChannelFilter = z.infer<typeof filterSchema>;

const channelFields = z.strictObject({
  type: z.enum(channelTypes),
  name: z.string().trim().max(100).optional(),
  /** The language and time zone that its messages are written in. */
  locale: localeSchema.optional(),
  timeZone: z.string().trim().max(100).optional(),
  enabled: z.boolean().optional(),
  /** A list that a save leaves out is kept. */
  filter: filterSchema.partial().optional(),
  /** For every type but email. Write-only, since a chat's URL is its password. */
  url: z.string().trim().max(2048).optional(),
  /** The signing secret of a webhook, DingTalk or Feishu. Write-only. */
  secret: z.string().trim().max(1024).optional(),
  smtp: smtpSchema.optional(),
});

const channelSchema = z.object({
  id: z.string(),
  type: z.enum(channelTypes),
  name: z.string(),
  locale: localeSchema,
  timeZone: z.string(),
  enabled: z.boolean(),
  filter: filterSchema,
  /** The URL's host, or the recipients. */
  destination: z.string(),
  hasSecret: z.boolean(),
  smtp: smtpSchema.omit({ password: true }).required({ tcpPort: true, tls: true }).nullable(),
  pending: z.number(),
  lastSentAt: instant.nullable(),
  lastFailure: z.object({ at: instant, message: z.string() }).nullable(),
  createdAt: instant,
  /** Goes up with each save. */
  revision: z.number(),
});
export type ChannelView = z.infer<typeof channelSchema>;

/** What a channel is called when it is given no name. It follows the destination. */
export function defaultChannelName({
  smtp,
  destination = '',
}: Partial<Pick<ChannelView, 'smtp' | 'destination'>>): string {
  return (smtp?.to[0] ?? destination).slice(0, 100);
}

const oneChannel = z.strictObject({ id: z.string().max(100) });

export const alertOperations = {
  listAlertChannels: read('admin', nothing, pageOf(channelSchema)),
  /** A webhook that is given no signing secret gets one, which only this answer holds. */
  createAlertChannel: change('admin', channelFields, channelSchema.extend({ generatedSecret: z.string().optional() })),
  /** With `revision`, a save on top of someone else's is a conflict. */
  saveAlertChannel: change(
    'admin',
    channelFields.partial().extend({ ...oneChannel.shape, revision: z.int().optional() }),
    channelSchema,
  ),
  deleteAlertChannel: change('admin', oneChannel, nothing),
  /** A mail that only some recipients took is not `ok`, and `isPartial`. */
  testAlertChannel: change(
    'admin',
    oneChannel,
    z.object({ ok: z.boolean(), isPartial: z.boolean().optional(), message: z.string().optional() }),
  ),
};
