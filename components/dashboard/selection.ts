import type { InputOf, OutputOf } from '@/lib/model/contract';

export type Group = OutputOf<'listBackoffGroups'>['groups'][number];

/** By group: all of it, which includes the ports that it does not list, or some of its ports. */
export type Selection = Record<string, 'all' | string[]>;

export function keyOf({ host, cause }: Group): string {
  return `${cause.code} ${host}`;
}

/** Leaves out the ports that have left the group since they were ticked. */
export function tickedPorts(selection: Selection, group: Group): string[] {
  const ticked = selection[keyOf(group)] ?? [];
  return group.ports.map(({ id }) => id).filter((id) => ticked === 'all' || ticked.includes(id));
}

export function selectedCount(selection: Selection, group: Group): number {
  return selection[keyOf(group)] === 'all' ? group.portCount : tickedPorts(selection, group).length;
}

export function withPort(selection: Selection, group: Group, id: string, isTicked: boolean): Selection {
  const others = tickedPorts(selection, group).filter((other) => other !== id);
  return { ...selection, [keyOf(group)]: isTicked ? [...others, id] : others };
}

export function withGroups(selection: Selection, groups: Group[], isTicked: boolean): Selection {
  return { ...selection, ...Object.fromEntries(groups.map((group) => [keyOf(group), isTicked ? 'all' : []])) };
}

export function tickOf(selection: Selection, groups: Group[]): boolean | 'indeterminate' {
  if (groups.every((group) => selectedCount(selection, group) === 0)) return false;
  return groups.every((group) => selectedCount(selection, group) === group.portCount) || 'indeterminate';
}

export function retryOf(selection: Selection, groups: Group[]): InputOf<'retryPorts'> {
  const isWhole = (group: Group): boolean => selection[keyOf(group)] === 'all';
  return {
    groups: groups.filter(isWhole).map(({ host, cause }) => ({ host, causeCode: cause.code })),
    ids: groups.flatMap((group) => (isWhole(group) ? [] : tickedPorts(selection, group))),
  };
}
