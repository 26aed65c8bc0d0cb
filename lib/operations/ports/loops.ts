import { isDeepStrictEqual } from 'node:util';
import { maskFilter, nameFittingAll } from '@/lib/model/file-mask';
import type { PortConfig } from '@/lib/model/port';
import { flowOf, type PortFlow } from '@/lib/model/port-flow';
import type { FieldProblems } from '../validation';
import type { FlowGraph } from './flow-graph';

/** A longer loop is left to the check at run time, so that importing a long chain stays quick. */
const maxHops = 8;

/** One port receives a file and forwards it, and the other sends it. */
type Hop = { receiver: PortFlow; sender: PortFlow };

/** The hops by which a file that one of `receivers` takes comes to a hop that `closesLoop`. */
async function findLoop(
  graph: FlowGraph,
  receivers: PortFlow[],
  closesLoop: (hop: Hop) => boolean,
  earlier: Hop[] = [],
  visited = new Set<string>(),
): Promise<Hop[] | null> {
  for (const receiver of receivers) {
    if (!receiver.forwardTo || visited.has(receiver.id)) continue;
    const sender = await graph.port(receiver.forwardTo);
    if (!sender?.target) continue;
    const hops = [...earlier, { receiver, sender }];
    if (hops.length > 1 && !nameFittingAll(hops.map((hop) => hop.receiver.fileMask))) continue;
    if (closesLoop({ receiver, sender })) return hops;
    if (hops.length === maxHops) continue;
    visited.add(receiver.id);
    const loop = await findLoop(graph, await graph.receiversAt(sender.target), closesLoop, hops, visited);
    if (loop) return loop;
  }
  return null;
}

function loopProblem(path: string, hops: Hop[]): FieldProblems {
  const ids = hops.flatMap(({ receiver, sender }) => [receiver.id, sender.id]);
  const route = [...ids, ids[0]].filter((id, index) => id !== ids[index - 1]).join(' → ');
  return { [path]: { code: 'forward-loop', values: { route } } };
}

async function endlessLoop(graph: FlowGraph, port: PortFlow): Promise<FieldProblems | null> {
  const { source, target } = port;
  const asReceiver = source && (await findLoop(graph, [port], ({ sender }) => sender.target?.key === source.key));
  if (asReceiver) return loopProblem('automation.forwardTo', asReceiver);
  const asSender =
    target && (await findLoop(graph, await graph.receiversAt(target), ({ sender }) => sender.id === port.id));
  return asSender && loopProblem('settings.sendPath', asSender);
}

/** With a narrower mask, one folder can serve both ways. The receive cycle then checks the names. */
function takesBackOwnFiles({ source, target, deletes, fileMask }: PortFlow): FieldProblems | null {
  const takesAll = deletes && source && source.key === target?.key && maskFilter(fileMask)('any name.at-all');
  return takesAll ? { 'settings.receivePath': { code: 'takes-back' } } : null;
}

async function sharedSource(graph: FlowGraph, port: PortFlow): Promise<FieldProblems | null> {
  if (!port.deletes || !port.source) return null;
  for (const { id, deletes, fileMask } of await graph.receiversAt(port.source)) {
    const name = deletes && id !== port.id && nameFittingAll([port.fileMask, fileMask]);
    if (name) return { 'settings.receivePath': { code: 'source-shared', values: { id, name } } };
  }
  return null;
}

/** A save that leaves the flow as it is always passes, since any save must be able to end a backoff. */
export async function loopProblems(graph: FlowGraph, config: PortConfig): Promise<FieldProblems> {
  const port = flowOf(config);
  const problems = takesBackOwnFiles(port) ?? (await sharedSource(graph, port)) ?? (await endlessLoop(graph, port));
  return problems && !isDeepStrictEqual(port, await graph.stored(port.id)) ? problems : {};
}
