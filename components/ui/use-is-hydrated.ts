import { useSyncExternalStore } from 'react';

const neverChanges = () => () => {};

/** False in the server's HTML, which knows nothing of the browser and runs no handlers. */
export function useIsHydrated(): boolean {
  return useSyncExternalStore(
    neverChanges,
    () => true,
    () => false,
  );
}
