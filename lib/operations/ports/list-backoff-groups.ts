import { groupIdOf, largestGroups, portsInGroup } from '@/db/ports/backoff-groups';
import { readFilterContext } from '@/db/ports/find';
import { type CauseView, placeOfOutage } from '@/lib/model/cause';
import type { PortView } from '@/lib/model/contract/port-view';
import type { Handler } from '../context';
import { portViews } from './port-view';

const mostGroups = 20;
const mostNamedInGroup = 20;
/** The groups share this many, so that the answer stays small however wide an outage is. */
const mostNamed = 100;

/** Of a port's causes, one for each instance, the group's. An id that an earlier version gave tells only its code. */
function causeOfGroup(id: string, { host, status }: PortView): CauseView | undefined {
  const { condition, backoff } = status;
  const causes = [condition, ...backoff].flatMap((each) => ('cause' in each && each.cause) || []);
  return causes.find((cause) => groupIdOf(host, cause) === id) ?? causes.find(({ code }) => id.startsWith(`${code}-`));
}

export const listBackoffGroups: Handler<'listBackoffGroups'> = async (context) => {
  const { read, clock } = context.store;
  const filterContext = await readFilterContext(read, clock.now());
  const largest = await largestGroups(read, filterContext, mostGroups);
  const share = Math.min(mostNamedInGroup, Math.floor(mostNamed / largest.groups.length));
  const named: { id: string }[][] = [];
  for (const group of largest.groups) named.push(await portsInGroup(read, group, filterContext, share));
  const views = new Map(
    (
      await portViews(
        context,
        named.flat().map(({ id }) => id),
      )
    ).map((view) => [view.id, view]),
  );

  const groups = largest.groups.flatMap((group, index) => {
    const ports = (named[index] ?? []).flatMap(({ id }) => views.get(id) ?? []);
    for (const port of ports) {
      const cause = causeOfGroup(group.id, port);
      if (cause) return { ...group, host: placeOfOutage(port.host, cause), cause, ports };
    }
    // It has left backoff since it was counted.
    return [];
  });
  return { groups, groupCount: largest.groupCount };
};
