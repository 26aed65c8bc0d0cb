import { setImmediate as nextTurn } from 'node:timers/promises';
import { countUnrouted } from '@/db/files/unrouted';
import { findLinks } from '@/db/ports/destinations';
import { portNotFound } from '@/db/ports/load';
import type { PortView } from '@/lib/model/contract/port-view';
import type { FlowLink } from '@/lib/model/contract/routes';
import type { Handler } from '../context';
import { portViews } from '../ports/port-view';

const mostLinks = 2000;
const slicePorts = 200;

function linkOf({ id, automation: { routes, forwardTo } }: PortView, to: string): FlowLink {
  return {
    from: id,
    to,
    routes: routes
      .filter((route) => route.to.includes(to))
      .map(({ mask = null, contains = null }) => ({ mask, contains })),
    isFallback: forwardTo === to,
  };
}

export const getFlow: Handler<'getFlow'> = async (context, filter) => {
  const { read } = context.store;
  const found = await findLinks(read, filter, mostLinks + 1);
  const links = found.slice(0, mostLinks);
  const ids = new Set(links.flatMap(({ portId, destinationId }) => [portId, destinationId]));
  if (filter.sourceId) ids.add(filter.sourceId);

  const views = new Map<string, PortView>();
  for (const left = [...ids]; left.length > 0; await nextTurn())
    for (const view of await portViews(context, left.splice(0, slicePorts))) views.set(view.id, view);
  if (filter.sourceId && !views.has(filter.sourceId)) throw portNotFound(filter.sourceId);

  // A port may be outside the caller's scope, or have been deleted between two slices.
  const shownLinks = links.flatMap(({ portId, destinationId }) => {
    const source = views.get(portId);
    return source && views.has(destinationId) ? linkOf(source, destinationId) : [];
  });
  const shownIds = new Set([filter.sourceId, ...shownLinks.flatMap(({ from, to }) => [from, to])]);
  const unrouted = await countUnrouted(read, [...ids]);
  return {
    ports: [...views.values()]
      .filter(({ id }) => shownIds.has(id))
      .map(({ id, type, status: { condition, instanceCount, policy, files } }) => ({
        id,
        type,
        status: { condition, instanceCount, policy, files },
        unrouted: unrouted.get(id) ?? 0,
      })),
    links: shownLinks,
    isCut: found.length > mostLinks,
  };
};
