import { useState } from 'react';

export type PortSelection = {
  ids: string[];
  tickOf(portIds: string[]): boolean | 'indeterminate';
  set(portIds: string[], isTicked: boolean): void;
  clear(): void;
};

/** It lasts from page to page, and ends with its filter, so that no port is acted on which the filter hides. */
export function usePortSelection(filter: object): PortSelection {
  const filterKey = JSON.stringify(filter);
  const [kept, setKept] = useState({ filterKey, ids: new Set<string>() });
  if (kept.filterKey !== filterKey) setKept({ filterKey, ids: new Set() });
  return {
    ids: [...kept.ids],
    tickOf(portIds) {
      const count = portIds.filter((id) => kept.ids.has(id)).length;
      return count > 0 && (count === portIds.length || 'indeterminate');
    },
    set: (portIds, isTicked) =>
      setKept((current) => {
        if (current.filterKey !== filterKey) return current;
        const ids = new Set(current.ids);
        for (const id of portIds) ids[isTicked ? 'add' : 'delete'](id);
        return { filterKey, ids };
      }),
    clear: () => setKept({ filterKey, ids: new Set() }),
  };
}
