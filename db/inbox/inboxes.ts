import { and, eq, sql } from 'drizzle-orm';
import type { InboxSettings } from '@/lib/model/port-types/inbox';
import { type Db, param, prepared } from '../store/connection';

export type Inbox = InboxSettings & { portId: string };

const selectInbox = prepared(({ q, t: { ports } }) =>
  q
    .select({ shown: ports.shown })
    .from(ports)
    .where(and(eq(ports.id, param('portId')), eq(ports.type, sql`'inbox'`))),
);

/** Undefined for a port of another type too. */
export async function findInbox(db: Db, portId: string): Promise<Inbox | undefined> {
  const [port] = await selectInbox(db).execute({ portId });
  return port && { ...(port.shown.settings as InboxSettings), portId };
}
