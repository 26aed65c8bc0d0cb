import { useState } from 'react';
import type { FileView } from '@/lib/model/contract/files';

export type FileSelection = {
  /** Only files that are on screen, so that no action reaches one that has scrolled out of the list. */
  ids: string[];
  /** Set when every file that matches the filter is selected: those created up to this time, and no later arrival. */
  matchingUntil?: string;
  select(ids: string[]): void;
  selectMatching(nowMs: number): void;
};

/** A new `filterKey` starts with nothing selected. */
export function useFileSelection(shown: FileView[], filterKey: string): FileSelection {
  const [chosen, setChosen] = useState<{ filterKey: string; ids: string[]; until?: string }>({ filterKey, ids: [] });
  if (chosen.filterKey !== filterKey) setChosen({ filterKey, ids: [] });
  const { until } = chosen;
  return {
    ids: shown.filter((file) => (until ? file.createdAt <= until : chosen.ids.includes(file.id))).map(({ id }) => id),
    matchingUntil: until,
    select: (ids) => setChosen({ filterKey, ids }),
    selectMatching(nowMs) {
      const latestMs = Math.max(nowMs, ...shown.map((file) => Date.parse(file.createdAt)));
      setChosen({ filterKey, ids: [], until: new Date(latestMs).toISOString() });
    },
  };
}
