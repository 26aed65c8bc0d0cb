import { exampleNames, maskFilter } from '@/lib/model/file-mask';
import { namerOf } from '@/lib/model/name-template';
import { withoutPgpExtension } from '@/lib/model/pgp';
import type { PortFlow } from '@/lib/model/port-flow';
import { routerOf } from '@/lib/model/routes';
import type { FlowGraph } from './flow-graph';

/** A longer loop is left to the check at run time, so that importing a long chain stays quick. */
const maxHops = 8;

/** One port receives a file, and the other sends its copy. `route` is the route's position, or null for `forwardTo`. */
export type Hop = { receiver: PortFlow; route: number | null; sender: PortFlow };

const routeOf = ({ receiver, route }: Hop) => (route === null ? undefined : receiver.routes[route]);

/** Makes the function that takes a path through the hop. It answers null if the file does not go that way. */
function passageOf({ receiver, route, sender }: Hop, contents: string): (path: string) => string | null {
  const [fitsMask, decide, nameOf] = [maskFilter(receiver.fileMask), routerOf(receiver), namerOf(sender.naming, 0)];
  return (path) => {
    const folders = path.split('/');
    const name = folders.pop() as string;
    const file = { name: receiver.unwraps ? withoutPgpExtension(name) : name, folder: folders.join('/') };
    const isTaken = fitsMask(name) && (folders.length === 0 || receiver.entersSubfolders);
    return isTaken && decide({ ...file, head: contents }).route === route
      ? nameOf({ ...file, id: '1', number: 1 })
      : null;
  };
}

/** Whether some file would take all these hops, under the names that it gets on the way. */
function isPassable(hops: Hop[]): boolean {
  const contents = hops.map((hop) => routeOf(hop)?.contains ?? '').join('\n');
  const passages = hops.map((hop) => passageOf(hop, contents));
  const masks = hops.flatMap((hop) => [hop.receiver.fileMask, routeOf(hop)?.mask ?? '*']);
  return exampleNames(masks).some((name) => passages.reduce<string | null>((path, pass) => path && pass(path), name));
}

function* waysOut({ routes, forwardTo }: PortFlow): Iterable<[route: number | null, portId: string]> {
  for (const [route, { to }] of routes.entries()) for (const portId of to) yield [route, portId];
  if (forwardTo) yield [null, forwardTo];
}

/** The hops by which a file that one of `receivers` takes comes to a hop that `closesLoop`, and then goes round again. */
export async function findLoop(
  graph: FlowGraph,
  receivers: PortFlow[],
  closesLoop: (hop: Hop) => boolean,
  earlier: Hop[] = [],
  visited = new Set<string>(),
): Promise<Hop[] | null> {
  for (const receiver of receivers) {
    for (const [route, portId] of waysOut(receiver)) {
      const key = `${receiver.id} ${route} ${portId}`;
      const sender = visited.has(key) ? undefined : await graph.port(portId);
      if (!sender?.target) continue;
      const hop = { receiver, route, sender };
      const hops = [...earlier, hop];
      if (closesLoop(hop) && isPassable([...hops, ...hops])) return hops;
      const next = hops.length < maxHops ? await graph.receiversAt(sender.target) : [];
      if (next.length === 0 || !isPassable(hops)) continue;
      const loop = await findLoop(graph, next, closesLoop, hops, visited.add(key));
      if (loop) return loop;
    }
  }
  return null;
}
