import type { FlowLink, FlowPort } from '@/lib/model/contract/routes';

/** Sources and destinations that links join. A port that both sends and receives may be in two groups. */
export type FlowGroup = { key: string; sources: FlowPort[]; destinations: FlowPort[]; links: FlowLink[] };

/** Files that are queued on it now would wait. */
export const isStalled = ({ status }: FlowPort): boolean =>
  ['paused', 'held', 'incomplete'].includes(status.condition.kind);

/** 0 is none. */
export function troubleOf({ status: { condition, files }, unrouted }: FlowPort): number {
  if (condition.kind === 'paused') return 3;
  if (condition.kind === 'failing' || condition.kind === 'incomplete') return 2;
  return condition.kind === 'held' || files.error > 0 || unrouted > 0 ? 1 : 0;
}

export const worstOf = ({ sources, destinations }: FlowGroup): number =>
  Math.max(...[...sources, ...destinations].map(troubleOf));

const byId = new Intl.Collator(undefined, { numeric: true }).compare;

/** The backlog does not count, or ports would change places with every file. */
const inShownOrder = (a: FlowPort, b: FlowPort): number => troubleOf(b) - troubleOf(a) || byId(a.id, b.id);

/** Groups with trouble come first, and in each so do the ports that have it or send into it. */
export function groupsOf(ports: FlowPort[], links: FlowLink[]): FlowGroup[] {
  const portsById = new Map(ports.map((port) => [port.id, port]));
  const linksAt = { from: new Map<string, FlowLink[]>(), to: new Map<string, FlowLink[]>() };
  for (const link of links) {
    for (const end of ['from', 'to'] as const) {
      const others = linksAt[end].get(link[end]);
      if (others) others.push(link);
      else linksAt[end].set(link[end], [link]);
    }
  }

  const groups: FlowGroup[] = [];
  for (const first of links) {
    if (!linksAt.from.has(first.from)) continue;
    // A set's loop also visits what is added on the way. Each port's links are taken once.
    const joined = new Set([first]);
    for (const link of joined) {
      for (const end of ['from', 'to'] as const) {
        for (const other of linksAt[end].get(link[end]) ?? []) joined.add(other);
        linksAt[end].delete(link[end]);
      }
    }
    const portsAt = (end: 'from' | 'to'): FlowPort[] =>
      [...new Set([...joined].map((link) => link[end]))].flatMap((id) => portsById.get(id) ?? []).sort(inShownOrder);
    const destinations = portsAt('to');
    const troubled = new Set(destinations.filter(troubleOf).map(({ id }) => id));
    const affected = new Set([...joined].filter(({ to }) => troubled.has(to)).map(({ from }) => from));
    const needsLook = (port: FlowPort): number => Number(troubleOf(port) > 0 || affected.has(port.id));
    const sources = portsAt('from').sort((a, b) => needsLook(b) - needsLook(a));
    groups.push({ key: first.from, sources, destinations, links: [...joined] });
  }
  return groups.sort((a, b) => worstOf(b) - worstOf(a) || byId(a.key, b.key));
}
