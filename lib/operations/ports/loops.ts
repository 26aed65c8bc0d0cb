import { isDeepStrictEqual } from 'node:util';
import { maskFilter, nameFittingAll } from '@/lib/model/file-mask';
import type { PortConfig } from '@/lib/model/port';
import { flowOf, type PortFlow } from '@/lib/model/port-flow';
import type { FieldProblems } from '../validation';
import { findLoop, type Hop } from './find-loop';
import type { FlowGraph } from './flow-graph';

/** The field that names the hop's destination. */
function pathOf({ receiver, sender, route }: Hop): string {
  if (route === null) return 'automation.forwardTo';
  return `automation.routes.${route}.to.${receiver.routes[route]?.to.indexOf(sender.id)}`;
}

function loopProblem(path: string, hops: Hop[]): FieldProblems {
  const ids = hops.flatMap(({ receiver, sender }) => [receiver.id, sender.id]);
  const route = [...ids, ids[0]].filter((id, index) => id !== ids[index - 1]).join(' → ');
  return { [path]: { code: 'forward-loop', values: { route } } };
}

async function endlessLoop(graph: FlowGraph, port: PortFlow): Promise<FieldProblems | null> {
  const { source, target } = port;
  const asReceiver = source && (await findLoop(graph, [port], ({ sender }) => sender.target?.key === source.key));
  if (asReceiver) return loopProblem(pathOf(asReceiver[0] as Hop), asReceiver);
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
