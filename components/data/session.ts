import { useSyncExternalStore } from 'react';
import { loginPath } from '@/components/access/own-path';
import { hasUnsavedEdits } from './use-unsaved-guard';

const listeners = new Set<() => void>();
let isLoggedOut = false;

/** When the session ends, a page with nothing to lose goes to the login. Any other stays, and says so. */
export function setLoggedOut(next: boolean): void {
  if (next === isLoggedOut) return;
  isLoggedOut = next;
  for (const notify of listeners) notify();
  const holdsInput = hasUnsavedEdits() || document.querySelector('[role=dialog] :is(input, select, textarea, code)');
  if (next && !holdsInput) location.assign(loginPath(location.pathname + location.search));
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useIsLoggedOut(): boolean {
  return useSyncExternalStore(
    subscribe,
    () => isLoggedOut,
    () => false,
  );
}
