import type { InputOf, OutputOf } from '@/lib/model/contract';

export type Group = OutputOf<'listBackoffGroups'>['groups'][number];

/** `marked` are the ports that were ticked. In a whole group, which includes those it does not list, the unticked. */
type Choice = { isWhole: boolean; marked: string[] };

/** By the group's id. */
export type Selection = Record<string, Choice>;

/** Leaves out the ports that are known to have left the group. One that it merely no longer lists stays. */
function choiceOf(selection: Selection, { id, ports, portCount }: Group): Choice {
  const { isWhole = false, marked = [] } = selection[id] ?? {};
  const mayBelong = (portId: string): boolean => ports.length < portCount || ports.some((port) => port.id === portId);
  return { isWhole, marked: marked.filter(mayBelong) };
}

export function isTicked(selection: Selection, group: Group, portId: string): boolean {
  const { isWhole, marked } = choiceOf(selection, group);
  return isWhole !== marked.includes(portId);
}

export function selectedCount(selection: Selection, group: Group): number {
  const { isWhole, marked } = choiceOf(selection, group);
  return isWhole ? group.portCount - marked.length : marked.length;
}

export function withPort(selection: Selection, group: Group, id: string, tick: boolean): Selection {
  const { isWhole, marked } = choiceOf(selection, group);
  const others = marked.filter((other) => other !== id);
  return { ...selection, [group.id]: { isWhole, marked: tick === isWhole ? others : [...others, id] } };
}

export function withGroups(selection: Selection, groups: Group[], tick: boolean): Selection {
  return { ...selection, ...Object.fromEntries(groups.map(({ id }) => [id, { isWhole: tick, marked: [] }])) };
}

export function tickOf(selection: Selection, groups: Group[]): boolean | 'indeterminate' {
  if (groups.every((group) => selectedCount(selection, group) === 0)) return false;
  return groups.every((group) => selectedCount(selection, group) === group.portCount) || 'indeterminate';
}

export function retryOf(selection: Selection, groups: Group[]): InputOf<'retryPorts'> {
  const choices = groups.map((group) => ({ id: group.id, ...choiceOf(selection, group) }));
  const whole = choices.filter(({ isWhole }) => isWhole);
  return {
    groupIds: whole.map(({ id }) => id),
    exceptIds: whole.flatMap(({ marked }) => marked),
    ids: choices.flatMap(({ isWhole, marked }) => (isWhole ? [] : marked)),
  };
}
