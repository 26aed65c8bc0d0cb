import { useState } from 'react';
import type { FileView } from '@/lib/model/contract/files';

type Choice = {
  /** Where it holds: ticks on their port, and every match under the filter that it was chosen with. */
  scope: string;
  /** Set when every file that matches is selected: those created up to this time, and no later arrival. */
  createdUntil?: string;
  /** The files that were ticked, on any page. With `createdUntil`, those that were unticked. */
  marked: FileView[];
};

export type FileSelection = Omit<Choice, 'scope'> & {
  isEmpty: boolean;
  has(file: FileView): boolean;
  /** False for a file that came after every match was selected. */
  canTick(file: FileView): boolean;
  tick(files: FileView[], isTicked: boolean): void;
  /** For a file that is gone. */
  forget(file: FileView): void;
  selectMatching(nowMs: number): void;
  clear(): void;
};

/** Outside React, so that ticks are still there after a look at one of the files. */
let lastChoice: Choice | undefined;

/** Ticks stay when their files move to another page, or out of the filter. */
export function useFileSelection(shown: FileView[], filter: { portId: string }): FileSelection {
  const filterKey = JSON.stringify(filter);
  const nothing: Choice = { scope: filter.portId, marked: [] };
  const [stored, setStored] = useState(lastChoice ?? nothing);
  const holds = stored.scope === (stored.createdUntil ? filterKey : filter.portId);
  if (!holds) setStored(nothing);
  const { scope, createdUntil, marked } = holds ? stored : nothing;
  const markedIds = new Set(marked.map(({ id }) => id));
  const shownById = new Map(shown.map((file) => [file.id, file]));

  function choose(choice: Choice): void {
    lastChoice = choice;
    setStored(choice);
  }

  const isInRange = (file: FileView): boolean => createdUntil === undefined || file.createdAt <= createdUntil;
  return {
    createdUntil,
    marked: marked.map((file) => shownById.get(file.id) ?? file),
    isEmpty: !createdUntil && marked.length === 0,
    canTick: isInRange,
    has: (file) => (createdUntil ? isInRange(file) && !markedIds.has(file.id) : markedIds.has(file.id)),
    tick(files, isTicked) {
      const others = marked.filter(({ id }) => !files.some((file) => file.id === id));
      const isMarked = createdUntil ? !isTicked : isTicked;
      choose({ scope, createdUntil, marked: isMarked ? [...others, ...files.filter(isInRange)] : others });
    },
    forget: (file) => choose({ scope, createdUntil, marked: marked.filter(({ id }) => id !== file.id) }),
    selectMatching(nowMs) {
      const latestMs = Math.max(nowMs, ...shown.map((file) => Date.parse(file.createdAt)));
      choose({ scope: filterKey, marked: [], createdUntil: new Date(latestMs).toISOString() });
    },
    clear: () => choose(nothing),
  };
}
