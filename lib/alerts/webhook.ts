import { createHmac, randomBytes } from 'node:crypto';
import * as z from 'zod';
import type { Notice } from '@/db/alerts/outbox';
import type { Words } from '@/lib/i18n/words';
import { iso } from '@/lib/model/iso-time';

const secretPrefix = 'whsec_';

export function newWebhookSecret(): string {
  return secretPrefix + randomBytes(32).toString('base64');
}

/** A secret without the prefix is an ordinary passphrase, and its own bytes are the key. */
function keyOf(secret: string): Buffer {
  return secret.startsWith(secretPrefix)
    ? Buffer.from(secret.slice(secretPrefix.length), 'base64')
    : Buffer.from(secret);
}

export function isWebhookSecret(secret: string): boolean {
  if (!secret.startsWith(secretPrefix)) return true;
  const { length } = keyOf(secret);
  return z.base64().safeParse(secret.slice(secretPrefix.length)).success && length >= 24 && length <= 64;
}

/** The headers of Standard Webhooks. */
export function signedHeaders(id: string, body: string, secret: string, now: number): Record<string, string> {
  const timestamp = String(Math.floor(now / 1000));
  const signature = createHmac('sha256', keyOf(secret)).update(`${id}.${timestamp}.${body}`).digest('base64');
  return { 'webhook-id': id, 'webhook-timestamp': timestamp, 'webhook-signature': `v1,${signature}` };
}

/** An alert's own values, with its times in ISO 8601 and its cause in words too. */
export function webhookFields({ at, port, alert }: Notice, words: Words): object {
  return {
    ...alert,
    portId: port.id,
    at: iso(at),
    host: port.host,
    contact: port.contact,
    partner: port.partner ?? '',
    priority: port.priority ?? 'normal',
    isSample: port.isSample,
    ...('cause' in alert && { cause: words.cause(alert.cause) }),
    ...('dueAt' in alert && { dueAt: iso(alert.dueAt) }),
    ...('metAt' in alert && { metAt: iso(alert.metAt) }),
    ...('expiresAt' in alert && { expiresAt: iso(alert.expiresAt) }),
    ...('resumeAt' in alert && { resumeAt: iso(alert.resumeAt) }),
    ...('since' in alert && alert.since !== undefined && { since: iso(alert.since) }),
  };
}
