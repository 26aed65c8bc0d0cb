import { type Breach, breachesOf, type LimitedPort, limitedPorts } from '@/db/alerts/breaches';
import type { LimitEvent } from '@/db/schema/alerts';
import type { Db } from '@/db/store/connection';
import type { AlertEvent } from '@/lib/model/alert';
import { definitionOf } from '@/lib/model/port-types';

type LimitAlert = Extract<AlertEvent, { event: LimitEvent }>;

export type Review = {
  begun: { breach: Breach; alert: LimitAlert }[];
  ended: Breach[];
  /** When each port next passes a limit, if nothing happens to it before. */
  dueAt: Map<string, number>;
};

/** A hold is planned, so it raises no alert, and afterwards the port has this long to catch up. */
const afterHoldMs = 5 * 60_000;

/** What the port would raise, were each of its limits passed. */
function alertsOf(port: LimitedPort): LimitAlert[] {
  const { oldestUnsentSeconds, sinceReceivedSeconds } = port.options.alertLimits;
  const alerts: LimitAlert[] = [];
  if (oldestUnsentSeconds !== null && port.oldestUnsentAt !== null) {
    const since = port.oldestUnsentAt;
    alerts.push({ event: 'limit.oldest-unsent', since, limitSeconds: oldestUnsentSeconds, filesWaiting: port.unsent });
  }
  if (sinceReceivedSeconds !== null && (port.canReceive || definitionOf(port.type).acceptsIncoming)) {
    const since = port.lastReceivedAt ?? port.createdAt;
    alerts.push({ event: 'limit.nothing-received', since, limitSeconds: sinceReceivedSeconds });
  }
  return alerts;
}

/** A backlog that drains has one oldest file after another. It is one breach until the oldest is within the limit. */
function isSameBreach(breach: Breach, port: LimitedPort, alert: LimitAlert): boolean {
  return breach.portSeq === port.seq && (alert.event === 'limit.oldest-unsent' || breach.since === alert.since);
}

export async function reviewLimits(db: Db, portIds: string[], now: number): Promise<Review> {
  const known = new Map((await breachesOf(db, portIds)).map((breach) => [`${breach.event} ${breach.portId}`, breach]));
  const begun: Review['begun'] = [];
  const dueAt: Review['dueAt'] = new Map();
  for (const port of await limitedPorts(db, portIds)) {
    for (const alert of alertsOf(port)) {
      const { event, since, limitSeconds } = alert;
      const passedAt = since + limitSeconds * 1000;
      const breach = known.get(`${event} ${port.id}`);
      if (breach && passedAt <= now && isSameBreach(breach, port, alert)) {
        known.delete(`${event} ${port.id}`);
        continue;
      }
      const { hold } = port;
      const alertAt = hold && hold.from <= passedAt ? Math.max(passedAt, hold.until + afterHoldMs) : passedAt;
      if (alertAt <= now) begun.push({ alert, breach: { portId: port.id, portSeq: port.seq, event, since } });
      else dueAt.set(port.id, Math.min(alertAt, dueAt.get(port.id) ?? Infinity));
    }
  }
  return { begun, ended: [...known.values()], dueAt };
}
