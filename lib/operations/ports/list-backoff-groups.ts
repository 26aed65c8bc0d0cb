import { largestGroups, portIdsInGroup } from '@/db/ports/backoff-groups';
import { readFilterContext } from '@/db/ports/find';
import type { OutputOf } from '@/lib/model/contract';
import type { Handler } from '../context';
import { portViews } from './port-view';

const mostGroups = 20;
const mostNamedInGroup = 20;
/** The groups share this many, so that the answer stays small however wide an outage is. */
const mostNamed = 100;

export const listBackoffGroups: Handler<'listBackoffGroups'> = async (context) => {
  const { read, clock } = context.store;
  const filterContext = await readFilterContext(read, clock.now());
  const largest = await largestGroups(read, filterContext, mostGroups);
  const share = Math.min(mostNamedInGroup, Math.floor(mostNamed / largest.groups.length));
  const idsByGroup: string[][] = [];
  for (const group of largest.groups) idsByGroup.push(await portIdsInGroup(read, group, filterContext, share));
  const views = new Map((await portViews(context, idsByGroup.flat())).map((view) => [view.id, view]));

  const groups = largest.groups.flatMap(({ causeCode, ...group }, index): OutputOf<'listBackoffGroups'>['groups'] => {
    const ports = (idsByGroup[index] ?? []).flatMap((id) => views.get(id) ?? []);
    const row = ports.flatMap(({ status }) => status.backoff).find(({ cause }) => cause.code === causeCode);
    // Without one, the group has left backoff since it was counted.
    return row ? [{ ...group, cause: row.cause, ports }] : [];
  });
  return { groups, groupCount: largest.groupCount };
};
