import { createContext, use, useState } from 'react';
import { useUnsavedGuard } from '@/components/data/use-unsaved-guard';
import type { PortView } from '@/lib/model/contract/port-view';
import type { Failure } from '@/lib/model/problem';
import { type Edits, isSameValue, isWithin, valueAt, withoutPath } from './edits';

export type PortForm = {
  /** As it is saved now. Missing for a port that does not exist yet. */
  port?: PortView;
  /** As it was saved when the first edit was made. */
  base?: PortView;
  edits: Edits;
  isDirty: boolean;
  /** The last refusal of a save or a test. */
  failure: Failure | null;
  /** The edit, or else what is saved. */
  valueOf(path: string): unknown;
  errorOf(path: string): string | undefined;
  set(path: string, value: unknown): void;
  /** Drops the edits at the path and below it. */
  revert(path: string): void;
  setFailure(failure: Failure | null): void;
  /** After the user's own save of something else, which is no conflict. */
  rebase(saved: PortView): void;
  /** Drops the edits that were saved, and keeps any made since. */
  settle(savedEdits: Edits, saved?: PortView): void;
};

export function usePortFormState(port?: PortView): PortForm {
  const [edits, setEdits] = useState<Edits>({});
  const [base, setBase] = useState(port);
  const [failure, setFailure] = useState<Failure | null>(null);
  const [correctedPaths, setCorrectedPaths] = useState<string[]>([]);
  const isDirty = Object.keys(edits).length > 0;
  useUnsavedGuard(isDirty);

  function change(path: string, edit: Edits): void {
    if (!isDirty) setBase(port);
    setEdits((current) => ({ ...withoutPath(current, path), ...edit }));
    if (failure && !correctedPaths.includes(path)) setCorrectedPaths([...correctedPaths, path]);
  }

  function refuse(next: Failure | null): void {
    setFailure(next);
    setCorrectedPaths([]);
  }

  return {
    port,
    base: isDirty ? base : port,
    edits,
    isDirty,
    failure,
    valueOf: (path) => (path in edits ? edits[path] : valueAt(port, path)),
    errorOf(path) {
      if (correctedPaths.some((corrected) => isWithin(path, corrected))) return undefined;
      return Object.entries(failure?.fields ?? {}).find(([faulty]) => isWithin(faulty, path))?.[1];
    },
    set(path, value) {
      // A secret never reads back, so no value of it, not even "none", is known to be the saved one.
      const isSecret =
        port?.secretsSet.some((secret) => path === `settings.${secret}`) ||
        (value === null && port?.status.missingSettings.includes(path));
      change(path, port && !isSecret && isSameValue(value, valueAt(port, path)) ? {} : { [path]: value });
    },
    revert: (path) => change(path, {}),
    setFailure: refuse,
    rebase: (saved) => setBase((current) => (current?.revision === saved.revision - 1 ? saved : current)),
    settle(savedEdits, saved) {
      const isNewer = ([path, value]: [string, unknown]): boolean => !Object.is(savedEdits[path], value);
      setEdits((current) => Object.fromEntries(Object.entries(current).filter(isNewer)));
      setBase(saved);
      refuse(null);
    },
  };
}

export const PortFormContext = createContext<PortForm | null>(null);

export function usePortForm(): PortForm {
  const form = use(PortFormContext);
  if (!form) throw new Error('A port field needs a form around it.');
  return form;
}
