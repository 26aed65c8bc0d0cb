import type { Handler } from '../context';
import { backoffGroups } from './backoff-groups';
import { portViews } from './port-view';

const mostGroups = 20;
const mostNamedInGroup = 20;
/** The groups share this many, so that the answer stays small however wide an outage is. */
const mostNamed = 100;

export const listBackoffGroups: Handler<'listBackoffGroups'> = async (context) => {
  const all = await backoffGroups(context.store);
  const largest = all.slice(0, mostGroups);
  const share = Math.min(mostNamedInGroup, Math.floor(mostNamed / largest.length));
  const namedIds = largest.flatMap(({ ports }) => ports.slice(0, share).map(({ id }) => id));
  const views = new Map((await portViews(context, namedIds)).map((view) => [view.id, view]));
  const groups = largest.map(({ id, host, cause, ports }) => ({
    id,
    host,
    cause: context.words.cause(cause),
    portCount: ports.length,
    filesWaiting: ports.reduce((sum, { unsent }) => sum + unsent, 0),
    ports: ports.slice(0, share).flatMap((port) => views.get(port.id) ?? []),
  }));
  return { groups, groupCount: all.length };
};
